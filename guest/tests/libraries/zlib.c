// zlib: checksums, streams with the program's own allocator, and gzip files.
// cc: -- -lz -undefined error
// run: --trace
// absent: libz
// run: --sanitize
#include "check.h"
#include <dlfcn.h>
#include <zlib.h>

static int live_blocks;

static void *allocate(void *context, uInt count, uInt size) {
    live_blocks++;
    return calloc(count, size);
}

static void release(void *context, void *block) {
    live_blocks--;
    free(block);
}

int main(void) {
    CHECK(crc32(0, (const Bytef *)"123456789", 9) == 0xcbf43926);
    CHECK(adler32(1, (const Bytef *)"Wikipedia", 9) == 0x11e60398);
    CHECK_STRING(zlibVersion(), ZLIB_VERSION);

    Bytef packed[64], plain[64] = {0};
    uLongf packed_len = sizeof packed;
    CHECK(compress(packed, &packed_len, (const Bytef *)"hello", 5) == Z_OK);
    CHECK(packed_len == 13 && !memcmp(packed, "\x78\x9c\xcb\x48\xcd\xc9\xc9\x07\x00\x06\x2c\x02\x15", 13));

    z_stream stream = {packed, 13, .next_out = plain, sizeof plain, .zalloc = allocate, release};
    CHECK(inflateInit(&stream) == Z_OK && live_blocks > 0);
    CHECK(inflate(&stream, Z_FINISH) == Z_STREAM_END);
    CHECK(inflateEnd(&stream) == Z_OK && live_blocks == 0);
    CHECK_STRING((char *)plain, "hello");

    uLongf plain_len = sizeof plain;
    packed[12]++;
    CHECK(uncompress(plain, &plain_len, packed, 13) == Z_DATA_ERROR);

    gzFile file = gzopen("/tmp/cat.gz", "wb");
    CHECK(gzprintf(file, "%d lives\n", 9) == 8 && gzclose(file) == Z_OK);
    file = gzopen("/tmp/cat.gz", "rb");
    CHECK_STRING(gzgets(file, (char *)plain, sizeof plain), "9 lives\n");
    CHECK(!gzdirect(file) && gzclose(file) == Z_OK);

    Dl_info info;
    CHECK(dladdr(crc32, &info));
    CHECK_STRING(info.dli_fname, "/usr/lib/libz.1.dylib");
    CHECK_STRING(info.dli_sname, "crc32");
}
