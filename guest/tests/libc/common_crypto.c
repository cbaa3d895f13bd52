// CommonCrypto against the vectors of RFC 1319 to 1321, FIPS 180, RFC 2202, RFC 4231, RFC 6070, FIPS 197 and SP 800-38A.
// exit: 127
// order: passed | GCM
#include <CommonCrypto/CommonCrypto.h>
#include <Security/SecRandom.h>
#include "check.h"

static unsigned char out[128];

static const char *hex(size_t length) {
    static char text[257];
    for (size_t i = 0; i < length; i++) sprintf(text + 2 * i, "%02x", out[i]);
    return text;
}

#define CHECK_DIGEST(name, Context, expected) \
    do { \
        CHECK(name("abc", 3, out) == out); \
        CHECK_STRING(hex(name##_DIGEST_LENGTH), expected); \
        Context context, copy; \
        name##_Init(&context); \
        name##_Update(&context, "a", 1); \
        copy = context; \
        name##_Update(&context, "other", 5); \
        name##_Update(&copy, "bc", 2); \
        memset(out, 0, sizeof out); \
        name##_Final(out, &copy); \
        CHECK_STRING(hex(name##_DIGEST_LENGTH), expected); \
    } while (0)

static void digests(void) {
    CHECK_DIGEST(CC_MD2, CC_MD2_CTX, "da853b0d3f88d99b30283a69e6ded6bb");
    CHECK_DIGEST(CC_MD4, CC_MD4_CTX, "a448017aaf21d8525fc10ae87aa6729d");
    CHECK_DIGEST(CC_MD5, CC_MD5_CTX, "900150983cd24fb0d6963f7d28e17f72");
    CHECK_DIGEST(CC_SHA1, CC_SHA1_CTX, "a9993e364706816aba3e25717850c26c9cd0d89d");
    CHECK_DIGEST(CC_SHA224, CC_SHA256_CTX, "23097d223405d8228642a477bda255b32aadbce4bda0b3f7e36c9da7");
    CHECK_DIGEST(CC_SHA256, CC_SHA256_CTX, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    CHECK_DIGEST(CC_SHA384, CC_SHA512_CTX,
                 "cb00753f45a35e8bb5a03d699ac65007272c32ab0eded1631a8b605a43ff5bed8086072ba1e7cc2358baeca134c825a7");
    CHECK_DIGEST(CC_SHA512, CC_SHA512_CTX,
                 "ddaf35a193617abacc417349ae20413112e6fa4e89a97ea20a9eeee64b55d39a"
                 "2192992a274fc1a836ba3c23a3feebbd454d4423643ce80e2a9ac94fa54ca49f");
    CC_MD5(NULL, 0, out);
    CHECK_STRING(hex(16), "d41d8cd98f00b204e9800998ecf8427e");
    char thousand[1000];
    memset(thousand, 'a', sizeof thousand);
    CC_SHA1_CTX context;
    CC_SHA1_Init(&context);
    for (int i = 0; i < 1000; i++) CC_SHA1_Update(&context, thousand, sizeof thousand);
    CC_SHA1_Final(out, &context);
    CHECK_STRING(hex(20), "34aa973cd4c4daa4f61eeb2bdbad27316534016f");
}

static void codes(void) {
    const char *message = "what do ya want for nothing?";
    CCHmac(kCCHmacAlgMD5, "Jefe", 4, message, 28, out);
    CHECK_STRING(hex(16), "750c783e6ab0b503eaa86e310a5db738");
    CCHmacContext context;
    CCHmacInit(&context, kCCHmacAlgSHA384, "Jefe", 4);
    CCHmacUpdate(&context, message, 5);
    CCHmacUpdate(&context, message + 5, 23);
    CCHmacFinal(&context, out);
    CHECK_STRING(hex(48),
                 "af45d2e376484031617f78d2b58a6b1b9c7ef464f5a01b47e42ec3736322445e8e2240ca5e69e2c78b3239ecfab21649");
    char key[131];
    memset(key, 0xaa, sizeof key);
    CCHmac(kCCHmacAlgSHA256, key, sizeof key, "Test Using Larger Than Block-Size Key - Hash Key First", 54, out);
    CHECK_STRING(hex(32), "60e431591ee0b67f0d8a26aacbf5b77f8e0bc6213728c5140546040f0ee37f54");
    for (CCHmacAlgorithm algorithm = 0; algorithm <= kCCHmacAlgSHA224; algorithm++) {
        for (size_t length = 0; length <= sizeof key; length++) {
            memset(out, 0, sizeof out);
            CCHmac(algorithm, key, length, message, 28, out);
            CCHmacInit(&context, algorithm, key, length);
            CCHmacContext copy = context;
            CCHmacUpdate(&context, "other", 5);
            CCHmacUpdate(&copy, message, 28);
            CCHmacFinal(&copy, out + 64);
            CHECK(!memcmp(out, out + 64, 64));
        }
    }
    // RFC 7914.
    CHECK(!CCKeyDerivationPBKDF(kCCPBKDF2, "passwd", 6, (const uint8_t *)"salt", 4, kCCPRFHmacAlgSHA256, 1, out, 16));
    CHECK_STRING(hex(16), "55ac046e56e3089fec1691c22544b605");
    const uint8_t *salt = (const uint8_t *)"saltSALTsaltSALTsaltSALTsaltSALTsalt";
    CHECK(!CCKeyDerivationPBKDF(kCCPBKDF2, "passwordPASSWORDpassword", 24, salt, 36, kCCPRFHmacAlgSHA1, 4096, out, 25));
    CHECK_STRING(hex(25), "3d2eec4fe41c849b80c8d83662c0e44a8b291a964cf2f07038");
    CHECK(CCKeyDerivationPBKDF(kCCPBKDF2, "p", 1, salt, 4, kCCPRFHmacAlgSHA1, 0, out, 25) == kCCParamError);
}

static void ciphers(void) {
    unsigned char counting[32], block[16], back[48];
    for (int i = 0; i < 32; i++) counting[i] = i, block[i / 2] = i / 2 * 0x11;
    size_t moved, total = 0;
    const char *expected[] = {"69c4e0d86a7b0430d8cdb78070b4c55a", "dda97ca4864cdfe06eaf70a0ec0d7191",
                              "8ea2b7ca516745bfeafc49904b496089"};
    for (int i = 0; i < 3; i++) {
        CHECK(!CCCrypt(kCCEncrypt, kCCAlgorithmAES, kCCOptionECBMode, counting, 16 + 8 * i, NULL, block, 16, out, 16, &moved));
        CHECK_STRING(hex(moved), expected[i]);
    }
    const char *key = "\x2b\x7e\x15\x16\x28\xae\xd2\xa6\xab\xf7\x15\x88\x09\xcf\x4f\x3c";
    const char *plain = "\x6b\xc1\xbe\xe2\x2e\x40\x9f\x96\xe9\x3d\x7e\x11\x73\x93\x17\x2a"
                        "\xae\x2d\x8a\x57\x1e\x03\xac\x9c\x9e\xb7\x6f\xac\x45\xaf\x8e\x51";
    CCOptions padded = kCCOptionPKCS7Padding;
    CHECK(CCCrypt(kCCEncrypt, 0, padded, key, 16, counting, plain, 32, out, 32, &moved) == kCCBufferTooSmall && moved == 48);
    CHECK(!CCCrypt(kCCEncrypt, 0, padded, key, 16, counting, plain, 32, out, 48, &moved) && moved == 48);
    CHECK_STRING(hex(32), "7649abac8119b246cee98e9b12e9197d5086cb9b507219ee95db113a917678b2");
    CCCryptorRef cryptor;
    CHECK(!CCCryptorCreate(kCCDecrypt, kCCAlgorithmAES, padded, key, 16, counting, &cryptor));
    for (int i = 0; i < 48; i += 6, total += moved) CHECK(!CCCryptorUpdate(cryptor, out + i, 6, back + total, 16, &moved));
    CHECK(!CCCryptorFinal(cryptor, back + total, 16, &moved) && total + moved == 32 && !memcmp(back, plain, 32));
    CHECK(!CCCryptorRelease(cryptor));
    CHECK(CCCrypt(kCCEncrypt, 0, 0, key, 16, NULL, plain, 5, out, 48, &moved) == kCCAlignmentError);
    CHECK(CCCrypt(kCCEncrypt, 0, 0, key, 15, NULL, plain, 16, out, 48, &moved) == kCCKeySizeError);
}

int main(void) {
    digests();
    codes();
    ciphers();
    CHECK(!CCRandomGenerateBytes(out, 16) && !SecRandomCopyBytes(kSecRandomDefault, 16, out + 16));
    CHECK(memcmp(out, out + 16, 16) != 0);
    puts("passed");
    fflush(stdout);
    CCCryptorRef cryptor;
    CCCryptorCreateWithMode(kCCEncrypt, 11, kCCAlgorithmAES, ccNoPadding, NULL, out, 16, NULL, 0, 0, 0, &cryptor);
}
