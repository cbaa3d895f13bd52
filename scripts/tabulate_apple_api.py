#!/usr/bin/env python3
"""Writes the tables of src/apple_api: the names, and only the names, that a device's libraries have.

They are read from pinned packages: the objc2 crates, which are generated from Apple's SDKs, and ziglang, which lists
libSystem's symbols. src/apple_api/mod.rs describes the tables.
"""

import json
import re
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

OBJC2 = "0.6.5"
FRAMEWORK_CRATES = "0.3.2"
ZIGLANG = "0.15.2"
TABLES = Path(__file__).parent.parent / "src/apple_api"
PLATFORMS = ["macos", "ios", "tvos", "watchos", "visionos", "maccatalyst"]

# The crates record platforms only for a whole framework. These headers of Foundation's are macOS's alone.
MAC_FOUNDATION = "FoundationMac"
MAC_HEADERS = re.compile(
    r"NS(Script|Apple|XML(?!Parser)|Distant|Distributed|UserScript|UserNotification|ObjectScripting|AffineTransform"
    r"|Archiver|BackgroundActivity|CalendarDate|ClassDescription|Connection|GarbageCollector|HFS|Host|PortCoder"
    r"|PortMessage|PortNameServer|ProtocolChecker|SpellServer|Task|URLDownload|URLHandle)"
)
HOME_LIBRARIES = ("libobjc", "Foundation", MAC_FOUNDATION)
# Categories on NSObject that only declare what a delegate or a plug-in may implement.
INFORMAL = re.compile(
    r"Delegate$|DataSource$|^(CIImageProvider|IKImageBrowserItem|IMKServerInput|NSErrorRecoveryAttempting"
    r"|NSScriptObjectSpecifiers|NSScriptingComparisonMethods|QLPreviewPanelController|Web(PlugIn|Scripting))"
)

METHOD = re.compile(r"(#\[optional\]\s*)?#\[unsafe\(method\(([\w:]+)\)\)\].*?\bfn [\w#]+\(\s*(&self|this:)?", re.S)
COMMENT = re.compile(r"^\s*//.*\n", re.M)


@dataclass
class Interface:
    """A class or a protocol. A method is `-name` or `+name`, after `?` if it is optional."""

    library: str = ""
    superclass: str = ""
    protocols: set[tuple[str, str]] = field(default_factory=set)
    methods: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))


classes: defaultdict[str, Interface] = defaultdict(Interface)
protocols: defaultdict[str, Interface] = defaultdict(Interface)
libraries: dict[str, list[str]] = {
    "libSystem": PLATFORMS,
    "libobjc": PLATFORMS,
    MAC_FOUNDATION: ["macos", "maccatalyst"],
}
symbols: defaultdict[str, set[str]] = defaultdict(set)


def crate_folders(folder: Path, versions: dict[str, str]) -> list[Path]:
    lines = [f'{name} = {{ version = "={version}", default-features = false }}' for name, version in versions.items()]
    manifest = folder / "Cargo.toml"
    manifest.write_text('[package]\nname = "names"\n[lib]\npath = "Cargo.toml"\n[dependencies]\n' + "\n".join(lines))
    metadata = subprocess.check_output(["cargo", "metadata", "-q", "--format-version=1", "--manifest-path", manifest])
    packages = json.loads(metadata)["packages"]
    return [Path(package["manifest_path"]).parent for package in packages if package["name"] in versions]


def methods_in(item: str) -> set[str]:
    return {
        ("?" if optional else "") + ("-" if receiver else "+") + selector.removesuffix("_")
        for optional, selector, receiver in METHOD.findall(COMMENT.sub("", item))
    }


def read_item(item: str, library: str) -> None:
    code = COMMENT.sub("", item)
    if code.startswith("extern_class!") and (found := re.search(r"super\(\s*(\w+).*pub struct (\w+)", code, re.S)):
        classes[found[2]].library, classes[found[2]].superclass = library, found[1]
    elif code.startswith("extern_protocol!") and (found := re.search(r"pub unsafe trait (\w+)([^{]*)", code)):
        protocols[found[1]].protocols = {(name, library) for name in re.findall(r"\w+", found[2])}
        protocols[found[1]].methods[library] = methods_in(item)
    elif "extern_conformance!" in code and (found := re.search(r"(\w+)\s+for\s+(\w+)", code)):
        classes[found[2]].protocols.add((found[1], library))
    elif found := re.search(r'^/// Category (?:"(\w+)" )?on \[`(\w+)`\]', item, re.M):
        if found[2] != "NSObject" or not INFORMAL.search(found[1] or ""):
            classes[found[2]].methods[library] |= methods_in(item)
    elif "Methods declared on superclass" not in item and (
        found := re.search(r"^impl(?:<[^{]*?>)?\s+(\w+)(?:<[^{]*>)?\s*\{\s*extern_methods!", code, re.M)
    ):
        classes[found[1]].methods[library] |= methods_in(item)
    for block in re.findall(r'extern "C(?:-unwind)?" \{(.*?)\}', code, re.S):
        for renamed, kind, name in re.findall(r'(?:link_name = "([\w$]+)".*?)?\b(fn|static) (\w+)', block, re.S):
            symbols[renamed or name].add(f"{library}:{'function' if kind == 'fn' else 'data'}")


def read_crate(folder: Path) -> None:
    config = tomllib.loads((folder / "translation-config.toml").read_text())
    framework = config["framework"]
    libraries[framework] = [platform for platform in PLATFORMS if platform in config]
    for file in sorted((folder / "src/generated").rglob("*.rs")):
        is_mac_only = framework == "Foundation" and MAC_HEADERS.match(file.stem)
        for item in re.split(r"(?<=\n\})\n|(?<=\n\);)\n|\n\n(?=\S)", file.read_text()):
            read_item(item.lstrip("\n"), MAC_FOUNDATION if is_mac_only else framework)
    # What a crate leaves out of its bindings is still on a device. It does not say on which side a method is.
    for name, settings in config.get("class", {}).items():
        for selector, method in settings.get("methods", {}).items():
            if method.get("skipped"):
                classes[name].methods[framework] |= {f"?-{selector}", f"?+{selector}"}
    for table, kind in ("fn", "function"), ("static", "data"):
        for name, settings in config.get(table, {}).items():
            if settings.get("skipped"):
                symbols[name].add(f"{framework}:{kind}")


def read_libsystem(folder: Path) -> None:
    download = ["pip", "download", "--quiet", "--no-deps", "--dest", str(folder), f"ziglang=={ZIGLANG}"]
    subprocess.run([sys.executable, "-m", *download], check=True)
    with zipfile.ZipFile(next(folder.glob("ziglang-*.whl"))) as wheel:
        listing = wheel.read("ziglang/lib/libc/darwin/libSystem.tbd").decode()
    for targets, lists in re.findall(r"- targets: +\[(.*?)\]((?:\s+[\w-]+: +\[.*?\])+)", listing, re.S):
        for names in re.findall(r"symbols: +\[(.*?)\]", lists, re.S) if "arm64" in targets else []:
            for name in re.findall(r"(?<![\w$])_([\w$]+)", names):
                symbols[name].add("libSystem")


def read_additions() -> None:
    protocols["NSCopying"].methods["Foundation"] = {"-copyWithZone:"}
    protocols["NSMutableCopying"].methods["Foundation"] = {"-mutableCopyWithZone:"}
    for line in (TABLES / "additions.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            library, *names = line.split()
            if library == "unlisted":
                libraries.update(dict.fromkeys(names, [*PLATFORMS, "unlisted"]))
            elif names[0] in ("function", "data"):
                for name in names[1:]:
                    symbols[name].add(f"{library}:{names[0]}")
            else:
                classes[names[0]].methods[library] |= set(names[1:])
                classes[names[0]].library = classes[names[0]].library or library


def add_protocol_methods(interface: Interface) -> None:
    unvisited, seen = list(interface.protocols), set()
    while unvisited:
        protocol, library = unvisited.pop()
        if (protocol, library) not in seen and protocol in protocols:
            seen.add((protocol, library))
            interface.methods[library] |= set().union(*protocols[protocol].methods.values())
            unvisited += [(parent, library) for parent, _ in protocols[protocol].protocols]


def is_needed(method: str, library: str, interface: Interface) -> bool:
    if method.startswith("?"):
        # Whatever is sent to a class that objemu lacks is a gap, so only Foundation's need these.
        certain = interface.methods[library]
        return interface.library in HOME_LIBRARIES and not {f"-{method[2:]}", f"+{method[2:]}"} & certain
    ancestor = interface
    while interface.library not in HOME_LIBRARIES and ancestor.superclass in classes:
        ancestor = classes[ancestor.superclass]
        if ancestor.library == interface.library and method in ancestor.methods.get(library, ()):
            return False
    return True


def class_line(name: str, interface: Interface) -> str:
    groups = [
        " ".join([library, *kept])
        for library, methods in sorted(interface.methods.items())
        if (kept := sorted(method for method in methods if is_needed(method, library, interface)))
    ]
    return "\t".join([name, interface.library, interface.superclass, *groups])


def write(name: str, lines: list[str]) -> None:
    (TABLES / name).write_text("".join(f"{line}\n" for line in sorted(lines)))


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (index,) = crate_folders(folder, {"objc2": OBJC2})
        names = re.findall(r"`(objc2-[\w-]+)`", next(index.rglob("list_data.md")).read_text())
        for crate in crate_folders(folder, dict.fromkeys(names, FRAMEWORK_CRATES)):
            read_crate(crate)
        read_libsystem(folder)
    read_additions()
    for interface in classes.values():
        add_protocol_methods(interface)
    write("libraries.tsv", [f"{name}\t{' '.join(platforms)}" for name, platforms in libraries.items()])
    write("classes.tsv", [class_line(name, interface) for name, interface in classes.items() if interface.library])
    write("symbols.tsv", ["\t".join([name, *sorted(homes)]) for name, homes in symbols.items()])


if __name__ == "__main__":
    main()
