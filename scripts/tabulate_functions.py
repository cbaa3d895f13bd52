#!/usr/bin/env python3
"""Prints src/objc/tracing/calls/prototypes.tsv: what the C functions of the SDK, zlib and SQLite take and give.

Usage: tabulate_functions.py OBJEMU. prototypes.rs describes the table.
"""

import json
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

SDK = Path(__file__).parent.parent / "guest/sdk/include"
# Without builtins, clang keeps the headers' own spelling of a type.
FLAGS = ["--no-arc", "-mios-version-min=15", "-fno-builtin", "-w"]

# Compilers call these, and no header declares them.
UNDECLARED = """
void *__memcpy_chk(void *, const void *, size_t, size_t room);
void *__memmove_chk(void *, const void *, size_t, size_t room);
void *__memset_chk(void *, int, size_t, size_t room);
char *__strcpy_chk(char *, const char *, size_t room), *__strcat_chk(char *, const char *, size_t room);
char *__strncpy_chk(char *, const char *, size_t, size_t room);
char *__strncat_chk(char *, const char *, size_t, size_t room);
size_t __strlcpy_chk(char *, const char *, size_t, size_t room);
size_t __strlcat_chk(char *, const char *, size_t, size_t room);
int __sprintf_chk(char *, int flag, size_t room, const char *, ...);
int __snprintf_chk(char *, size_t, int flag, size_t room, const char *, ...);
"""

# A `const` buffer that a size follows needs no entry. For the rest, C does not tell the length. These are
# `POSITION:RULE`, and `-` is for a pointer whose bytes are not to be shown.
BUFFERS = {
    "CCCrypt": "5:<block$1 8:>*10",
    "CCCryptorCreate": "5:<block$1",
    "CCCryptorCreateFromData": "5:<block$1 6:-",
    "CCCryptorCreateWithMode": "4:<block$2",
    "CCCryptorUpdate": "3:>*5",
    "CCCryptorFinal": "1:>*3",
    "CCCryptorReset": "1:<cryptor$0",
    "CCHmac": "5:>hmac$0",
    "CCHmacFinal": "1:>context$0",
    "CCKeyDerivationPBKDF": '1:"$2 7:>$8',
    "CCRandomGenerateBytes arc4random_buf getentropy": "0:>$1",
    "SecRandomCopyBytes": "2:>$1",
    "SecKeyRawSign SecKeyEncrypt SecKeyDecrypt": "4:>*5",
    "memcmp bcmp timingsafe_bcmp bcopy swab NSCopyMemoryPages": "0:<$2",
    "memcmp bcmp timingsafe_bcmp": "1:<$2",
    "memchr": "0:<$2",
    "memset_pattern4": "1:<4",
    "memset_pattern8": "1:<8",
    "memset_pattern16": "1:<16",
    "read pread recv recvfrom readlink gzread CFReadStreamRead CFURLGetBytes": "1:>=",
    "getxattr fgetxattr readlinkat": "2:>=",
    "gzwrite": "1:<$2",
    "fread gzfread": "0:>=x$1",
    "fwrite gzfwrite": "0:<$1x$2",
    "compress compress_z compress2* uncompress*": "0:>*1",
    "uncompress2*": "2:<*3",
    "deflate inflate": "0:stream",
    "compression_??code_buffer": "0:>=",
    "sysctl": "0:- 2:>*3 4:<$5",
    "sysctlbyname": "1:>*2 3:<$4",
    "getsockopt": "3:>*4",
    "CFStringGetBytes": "5:>*7",
    "sqlite3_bind_blob sqlite3_bind_blob64": "2:<$3",
    "sqlite3_result_blob sqlite3_result_blob64": "1:<$2",
    "uuid_generate* gethostuuid": "0:>16",
    "uuid_parse": "1:>16",
    "uuid_unparse* uuid_is_null uuid_compare": "0:<16",
    "uuid_copy uuid_compare": "1:<16",
    "bsearch*": "1:-",
    "CFBitVectorCreate": "1:-",
    "mlock munlock setbuf* setvbuf pipe": "0:- 1:-",
}
DIGEST_SIZES = {"MD2": 16, "MD4": 16, "MD5": 16, "SHA1": 20, "SHA224": 28, "SHA256": 32, "SHA384": 48, "SHA512": 64}
for digest, size in DIGEST_SIZES.items():
    BUFFERS |= {f"CC_{digest}": f"2:>{size}", f"CC_{digest}_Final": f"0:>{size}"}

SIZES = {"size_t", "rsize_t", "z_size_t", "socklen_t", "CC_LONG", "CFIndex", "uInt", "uLong"}
# `@encode` does not tell these apart.
BYTE_POINTERS = ["const char *", "char *", "const unsigned char *", "const void *"]
# CoreFoundation's types, and those like them, are objects.
REFERENCE = re.compile(r"(?!CC)\w+Ref\b|SecKeyAlgorithm|CF\w*(Key|Name|Mode|Domain|Identifier)\b")


@dataclass
class Function:
    name: str
    result: str
    parameters: list[tuple[str, str]]
    is_variadic: bool


@dataclass
class Type:
    encoding: str
    # Which of BYTE_POINTERS it is, if any.
    pointer: str | None


def objemu(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    done = subprocess.run([sys.argv[1], *arguments], capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(done.stderr[:4000])
    return done


def includes() -> str:
    headers = sorted(str(path.relative_to(SDK)) for path in SDK.rglob("*.h"))
    # No platform has both UIKit and AppKit.
    headers = [header for header in headers if not header.startswith(("AppKit", "Cocoa"))]
    return "".join(f"#import <{header}>\n" for header in [*headers, "zlib.h", "sqlite3.h"]) + UNDECLARED


def declared_functions(source: Path) -> list[Function]:
    source.write_text(includes())
    dump = objemu("cc", *FLAGS, "-fsyntax-only", "-Xclang", "-ast-dump=json", source)
    functions = {}
    for node in json.loads(dump.stdout or dump.stderr)["inner"]:
        if node["kind"] != "FunctionDecl" or node.get("storageClass") == "static" or node.get("isImplicit"):
            continue
        whole = node["type"].get("desugaredQualType", node["type"]["qualType"])
        result, rest = whole.split("(", 1)
        inner = [part for part in node.get("inner", []) if part["kind"] == "ParmVarDecl"]
        parameters = [(part.get("name", ""), part["type"]["qualType"]) for part in inner]
        result = "void *" if rest.startswith(("*", "^")) else result.strip()
        functions[node["name"]] = Function(node["name"], result, parameters, node.get("variadic", False))
    return [functions[name] for name in sorted(functions)]


def encode(source: Path, spellings: list[str]) -> dict[str, Type]:
    which = " + ".join(f"{n} * __builtin_types_compatible_p(T, {it})" for n, it in enumerate(BYTE_POINTERS, 1))
    rows = "".join(f"SHOW(__typeof__({spelling}));\n" for spelling in spellings)
    show = f'#define SHOW(T) printf("%d %s\\n", {which}, @encode(T))\n'
    source.write_text(f"{includes()}{show}int main(void) {{\n{rows}}}\n")
    program = source.with_suffix("")
    objemu("cc", *FLAGS, source, "-o", program)
    lines = [line.split(" ", 1) for line in objemu("run", program).stdout.splitlines()]
    types = [Type(encoding.removeprefix("r"), [None, *BYTE_POINTERS][int(number)]) for number, encoding in lines]
    return dict(zip(spellings, types, strict=True))


def plain_encoding(function: Function, spelling: str, found: Type) -> str:
    """Of pointers, only those that lead to something to show keep their type."""
    if not found.encoding.startswith(("^", "*")):
        return found.encoding
    if "va_list" in spelling:
        return "^v"
    if found.pointer in ("const char *", "char *") or function.name in ("sqlite3_column_text", "sqlite3_value_text"):
        return "*" if found.encoding == "*" else "^v"
    if found.encoding == "^@":
        return "^@"
    if REFERENCE.match(spelling):
        return {0: "@", 1: "^@"}.get(spelling.count("*"), "^v")
    if spelling == "const void *" and function.name.startswith("CF"):
        return "@"
    is_scalar = re.fullmatch(r"\^[iIqQfdB*]", found.encoding) and not re.search(r"const|wchar_t", spelling)
    return found.encoding if is_scalar else "^v"


def parameter_name(name: str, spelling: str) -> str:
    """One that the header leaves out may follow from the type, as `algorithm` does from `CCAlgorithm`."""
    last_word = re.match(r"(?:CC|CF|Sec|NS)\w*?([A-Z][a-z]+)(?:Ref)?\b", spelling)
    return name or (last_word[1].lower() if last_word and last_word[1] not in ("Ref", "Type", "Index") else "")


def row(function: Function, types: dict[str, Type]) -> str:
    entries = [BUFFERS[globs] for globs in BUFFERS if any(fnmatchcase(function.name, it) for it in globs.split())]
    rules = dict(rule.split(":") for entry in entries for rule in entry.split())
    cells = [function.name, plain_encoding(function, function.result, types[function.result])]
    following = [spelling for _, spelling in function.parameters[1:]] + [""]
    for position, (name, spelling) in enumerate(function.parameters):
        found = types[spelling]
        encoding, rule = plain_encoding(function, spelling, found), rules.get(str(position), "")
        is_buffer = found.pointer in ("const unsigned char *", "const void *") and encoding == "^v"
        if not rule and is_buffer and following[position] in SIZES:
            rule = f"<${position + 1}"
        elif not rule and found.pointer == "char *" and encoding == "*":
            rule = ">text"
        if rule and encoding.startswith(("^", "*")):
            encoding = "^v"
        cells.append(",".join([parameter_name(name, spelling), rule.removeprefix("-"), encoding]))
    return "\t".join(cells + ["..."] * function.is_variadic)


def main() -> None:
    objemu("install-libraries")
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "functions.m")
        functions = declared_functions(source)
        spellings = {spelling for it in functions for spelling in [it.result, *(type for _, type in it.parameters)]}
        types = encode(source, sorted(spellings))
    for function in functions:
        print(row(function, types))


if __name__ == "__main__":
    main()
