// How a run ends inside a library: its frames are named, and a locale that objemu lacks stops by name.
// cc: -- -lz
// link: chained
// run: -- fault
// exit: 139
// order: crc32_z | (libz.1.dylib) | main
// run: --trace -- throw
// exit: 134
// order: throw | uncaught exception of type std::invalid_argument: stoi: no conversion | (libc++.1.dylib) | main
// run: --env LANG=de_DE.UTF-8 -- locale
// exit: 127
// order: the locale de_DE.UTF-8
#include <locale>
#include <string>
#include <zlib.h>

int main(int count, char **arguments) {
    std::string way = arguments[1];
    if (way == "fault") crc32(0, (const Bytef *)8, 4);
    if (way == "throw") std::stoi("cat");
    if (way == "locale") std::locale("");
}
