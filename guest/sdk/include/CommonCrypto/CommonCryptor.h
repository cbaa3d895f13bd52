#pragma once
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

enum {
    kCCSuccess = 0,
    kCCParamError = -4300,
    kCCBufferTooSmall = -4301,
    kCCMemoryFailure = -4302,
    kCCAlignmentError = -4303,
    kCCDecodeError = -4304,
    kCCUnimplemented = -4305,
    kCCKeySizeError = -4310,
};
enum { kCCEncrypt, kCCDecrypt };
enum { kCCAlgorithmAES128, kCCAlgorithmAES = 0, kCCAlgorithmDES, kCCAlgorithm3DES };
enum { kCCOptionPKCS7Padding = 1, kCCOptionECBMode = 2 };
enum { kCCKeySizeAES128 = 16, kCCKeySizeAES192 = 24, kCCKeySizeAES256 = 32, kCCBlockSizeAES128 = 16 };
typedef int32_t CCStatus, CCCryptorStatus;
typedef uint32_t CCOperation, CCAlgorithm, CCOptions;
typedef struct _CCCryptor *CCCryptorRef;

__BEGIN_DECLS
CCCryptorStatus CCCrypt(CCOperation, CCAlgorithm, CCOptions, const void *key, size_t keyLength, const void *iv,
                        const void *data, size_t length, void *out, size_t room, size_t *moved);
CCCryptorStatus CCCryptorCreate(CCOperation, CCAlgorithm, CCOptions, const void *key, size_t keyLength,
                                const void *iv, CCCryptorRef *);
CCCryptorStatus CCCryptorUpdate(CCCryptorRef, const void *data, size_t length, void *out, size_t room, size_t *moved);
CCCryptorStatus CCCryptorFinal(CCCryptorRef, void *out, size_t room, size_t *moved);
CCCryptorStatus CCCryptorReset(CCCryptorRef, const void *iv);
CCCryptorStatus CCCryptorRelease(CCCryptorRef);
size_t CCCryptorGetOutputLength(CCCryptorRef, size_t length, bool final);
__END_DECLS
