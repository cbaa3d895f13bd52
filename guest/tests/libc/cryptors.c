// Each cipher and mode against its standard's vectors, and the statuses of CCCrypt and the CCCryptor functions.
#include <CommonCrypto/CommonCrypto.h>
#include "check.h"

typedef struct { unsigned char bytes[64]; size_t length; } Bytes;

static Bytes parse(const char *hex) {
    Bytes parsed = {.length = strlen(hex) / 2};
    for (size_t i = 0; i < parsed.length; i++) sscanf(hex + 2 * i, "%2hhx", &parsed.bytes[i]);
    return parsed;
}

static const char aesKey[] = "2b7e151628aed2a6abf7158809cf4f3c", aesIV[] = "000102030405060708090a0b0c0d0e0f",
                  aesText[] = "6bc1bee22e409f96e93d7e117393172aae2d8a571e03ac9c9eb76fac45af8e51",
                  desKey[] = "0123456789abcdef", desIV[] = "1234567890abcdef",
                  desText[] = "4e6f77206973207468652074696d6520666f7220616c6c20";

static const struct { CCAlgorithm algorithm; CCMode mode; const char *key, *iv, *plain, *cipher; } vectors[] = {
    // SP 800-38A.
    {kCCAlgorithmAES, kCCModeCFB, aesKey, aesIV, aesText, "3b3fd92eb72dad20333449f8e83cfb4ac8a64537a0b3a93fcde3cdad9f1ce58b"},
    {kCCAlgorithmAES, kCCModeOFB, aesKey, aesIV, aesText, "3b3fd92eb72dad20333449f8e83cfb4a7789508d16918f03f53c52dac54ed825"},
    {kCCAlgorithmAES, kCCModeCFB8, aesKey, aesIV, "6bc1bee22e409f96e93d7e117393172aae2d", "3b79424c9c0dd436bace9e0ed4586a4f32b9"},
    {kCCAlgorithmAES, kCCModeCTR, aesKey, "f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff", aesText,
     "874d6191b620e3261bef6864990db6ce9806f66b7970fdff8617187bb9fffdff"},
    // FIPS 81.
    {kCCAlgorithmDES, kCCModeECB, desKey, "", desText, "3fa40e8a984d48156a271787ab8883f9893d51ec4b563b53"},
    {kCCAlgorithmDES, kCCModeCBC, desKey, desIV, desText, "e5c7cdde872bf27c43e934008c389c0f683788499a7c05f6"},
    {kCCAlgorithmDES, kCCModeCFB, desKey, desIV, desText, "f3096249c7f46e51a69e839b1a92f78403467133898ea622"},
    {kCCAlgorithmDES, kCCModeCFB8, desKey, desIV, "4e6f7720697320746865", "f31fda07011462ee187f"},
    // SP 800-67, and three equal keys, which are DES.
    {kCCAlgorithm3DES, kCCModeECB, "0123456789abcdef23456789abcdef01456789abcdef0123", "",
     "54686520717566636b2062726f776e20666f78206a756d70", "a826fd8ce53b855fcce21c8112256fe668d5c05dd9b6b900"},
    {kCCAlgorithm3DES, kCCModeECB, "0123456789abcdef0123456789abcdef0123456789abcdef", "", "4e6f772069732074", "3fa40e8a984d4815"},
    // RFC 2144.
    {kCCAlgorithmCAST, kCCModeECB, "0123456712345678234567893456789a", "", "0123456789abcdef", "238b4fe5847e44b2"},
    {kCCAlgorithmCAST, kCCModeECB, "0123456712", "", "0123456789abcdef", "7ac816d16e9b302e"},
    // RFC 2268.
    {kCCAlgorithmRC2, kCCModeECB, "ffffffffffffffff", "", "ffffffffffffffff", "278b27e42e2f0d49"},
    {kCCAlgorithmRC2, kCCModeECB, "88bca90e90875a7f0f79c384627bafb2", "", "0000000000000000", "2269552ab0f85ca6"},
    // RFC 6229.
    {kCCAlgorithmRC4, kCCModeRC4, "0102030405", "", "00000000000000000000000000000000", "b2396305f03dc027ccc3524a0a1118a8"},
    // The vectors published with Blowfish.
    {kCCAlgorithmBlowfish, kCCModeECB, "0123456789abcdef", "", "1111111111111111", "61f9c3802281b096"},
};

static unsigned char out[128];
static size_t moved;
static CCCryptorRef cryptor;

static void standards(void) {
    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++) {
        Bytes key = parse(vectors[i].key), iv = parse(vectors[i].iv);
        Bytes texts[] = {parse(vectors[i].plain), parse(vectors[i].cipher)};
        for (CCOperation operation = kCCEncrypt; operation <= kCCDecrypt; operation++) {
            for (size_t step = 1; step < 50; step += 6) {
                CHECK(!CCCryptorCreateWithMode(operation, vectors[i].mode, vectors[i].algorithm, ccNoPadding, iv.bytes,
                                               key.bytes, key.length, NULL, 0, 0, 0, &cryptor));
                size_t total = 0, length = texts[0].length;
                for (size_t at = 0; at < length; at += step, total += moved) {
                    size_t piece = length - at < step ? length - at : step;
                    size_t room = CCCryptorGetOutputLength(cryptor, piece, false);
                    CHECK(!CCCryptorUpdate(cryptor, texts[operation].bytes + at, piece, out + total, room, &moved));
                    CHECK(moved == room);
                }
                CHECK(!CCCryptorFinal(cryptor, NULL, 0, &moved) && moved == 0 && !CCCryptorRelease(cryptor));
                if (total != length || memcmp(out, texts[!operation].bytes, length)) printf("vector %zu differs\n", i);
            }
        }
    }
}

static const char key[513] = "0123456789abcdef", text[] = "The quick brown fox jumps over the lazy dog";

static void keySizes(void) {
    const size_t bounds[][2] = {{16, 32}, {8, 8}, {24, 24}, {5, 16}, {1, 512}, {1, 128}, {8, 56}};
    for (CCAlgorithm algorithm = 0; algorithm <= kCCAlgorithmBlowfish; algorithm++) {
        for (int end = 0; end < 2; end++) {
            size_t size = bounds[algorithm][end];
            CHECK(!CCCrypt(kCCEncrypt, algorithm, 0, key, size, NULL, text, 16, out, 16, &moved) && moved == 16);
            moved = 99;
            size += end ? 1 : -1;
            CHECK(CCCrypt(kCCEncrypt, algorithm, 0, key, size, NULL, text, 16, out, 16, &moved) == kCCKeySizeError && moved == 99);
        }
    }
    CHECK(CCCrypt(kCCEncrypt, kCCAlgorithm3DES, 0, key, 16, NULL, text, 16, out, 16, &moved) == kCCKeySizeError);
}

// Decrypts a block whose plain text ends in this byte, and gives the length that is left.
static size_t unpadded(unsigned char last) {
    unsigned char block[16] = {[15] = last};
    CHECK(!CCCrypt(kCCEncrypt, kCCAlgorithmAES, 0, key, 16, NULL, block, 16, block, 16, NULL));
    CHECK(!CCCrypt(kCCDecrypt, kCCAlgorithmAES, kCCOptionPKCS7Padding, key, 16, NULL, block, 16, out, 16, &moved));
    return moved;
}

static void oneCall(void) {
    CHECK(unpadded(1) == 15 && unpadded(5) == 11 && unpadded(16) == 0 && unpadded(0) == 16 && unpadded(17) == 16);
    CCOptions padded = kCCOptionPKCS7Padding;
    CHECK(!CCCrypt(kCCEncrypt, kCCAlgorithmDES, padded, key, 8, NULL, text, 9, out, 16, &moved) && moved == 16);
    CHECK(!CCCrypt(kCCDecrypt, kCCAlgorithmDES, padded, "wrong...", 8, NULL, out, 16, out + 16, 16, &moved));
    CHECK(CCCrypt(kCCDecrypt, kCCAlgorithmDES, padded, key, 8, NULL, out, 16, out, 9, &moved) == kCCBufferTooSmall && moved == 16);
    CHECK(!CCCrypt(kCCDecrypt, kCCAlgorithmDES, padded, key, 8, NULL, out, 16, out, 16, &moved) && moved == 9);
    CHECK(!memcmp(out, text, 9));
    CHECK(!CCCrypt(kCCDecrypt, kCCAlgorithmAES, padded, key, 16, NULL, NULL, 0, NULL, 0, &moved) && moved == 0);
    CHECK(CCCrypt(kCCEncrypt, kCCAlgorithmAES, 0, key, 16, NULL, text, 20, out, 16, &moved) == kCCAlignmentError && moved == 16);
    CHECK(CCCrypt(kCCDecrypt, kCCAlgorithmAES, 0, key, 16, NULL, text, 20, out, 32, &moved) == kCCAlignmentError && moved == 16);
    CHECK(!CCCrypt(kCCEncrypt, kCCAlgorithmRC4, padded, key, 16, NULL, text, 5, out, 5, &moved) && moved == 5);
    CHECK(CCCrypt(kCCEncrypt, 7, 0, key, 16, NULL, text, 16, out, 16, &moved) == kCCParamError);
    CHECK(CCCrypt(4, kCCAlgorithmAES, 0, key, 16, NULL, text, 16, out, 16, &moved) == kCCParamError);
    CHECK(CCCrypt(kCCEncrypt, kCCAlgorithmAES, 0, NULL, 16, NULL, text, 16, out, 16, &moved) == kCCParamError);
}

static CCCryptorStatus create(CCMode mode, CCAlgorithm algorithm, size_t size) {
    return CCCryptorCreateWithMode(kCCEncrypt, mode, algorithm, ccPKCS7Padding, NULL, key, size, NULL, 0, 0, 0, &cryptor);
}

static void steps(void) {
    CHECK(create(kCCModeCBC, kCCAlgorithmAES, 15) == kCCKeySizeError && cryptor == NULL);
    CHECK(create(kCCModeRC4, kCCAlgorithmAES, 16) == kCCParamError && create(8, kCCAlgorithmDES, 8) == kCCUnimplemented);
    CHECK(CCCryptorUpdate(NULL, text, 1, out, 16, &moved) == kCCParamError && CCCryptorReset(NULL, NULL) == kCCParamError);
    CHECK(!CCCryptorFinal(NULL, out, 16, &moved) && !CCCryptorRelease(NULL));
    CHECK(CCCryptorGetOutputLength(NULL, 1, true) == (size_t)kCCParamError);

    CHECK(!create(kCCModeCBC, kCCAlgorithmAES, 16) && CCCryptorGetOutputLength(cryptor, 16, true) == 32);
    CHECK(CCCryptorUpdate(cryptor, text, 40, out, 31, &moved) == kCCBufferTooSmall && moved == 32);
    CHECK(!CCCryptorUpdate(cryptor, text, 40, out, 32, &moved) && moved == 32);
    CHECK(CCCryptorFinal(cryptor, out + 32, 15, &moved) == kCCBufferTooSmall && moved == 0);
    CHECK(!CCCryptorReset(cryptor, NULL) && !CCCryptorUpdate(cryptor, text, 16, out + 32, 16, &moved));
    CHECK(!memcmp(out, out + 32, 16) && !CCCryptorRelease(cryptor));

    CHECK(!create(kCCModeCTR, kCCAlgorithmAES, 16) && CCCryptorGetOutputLength(cryptor, 5, true) == 5);
    CHECK(!CCCryptorUpdate(cryptor, text, 5, out, 5, &moved) && !CCCryptorReset(cryptor, NULL));
    CHECK(!CCCryptorUpdate(cryptor, out, 5, out, 5, &moved) && !memcmp(out, text, 5) && !CCCryptorRelease(cryptor));
    CHECK(!create(kCCModeECB, kCCAlgorithmAES, 16) && CCCryptorReset(cryptor, NULL) == kCCUnimplemented);

    _Alignas(8) char memory[32];
    size_t used;
    CHECK(CCCryptorCreateFromData(kCCEncrypt, 0, 0, key, 16, NULL, memory + 1, 22, &cryptor, &used) == kCCBufferTooSmall);
    CHECK(used == 23 && !CCCryptorCreateFromData(kCCEncrypt, 0, 0, key, 16, NULL, memory + 1, used, &cryptor, NULL));
    CHECK(!CCCryptorUpdate(cryptor, text, 16, out, 16, &moved) && !memcmp(out, out + 32, 16) && !CCCryptorRelease(cryptor));
}

int main(void) {
    standards();
    keySizes();
    oneCall();
    steps();
    puts("passed");
}
