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
    kCCOverflow = -4306,
    kCCRNGFailure = -4307,
    kCCUnspecifiedError = -4308,
    kCCCallSequenceError = -4309,
    kCCKeySizeError = -4310,
    kCCInvalidKey = -4311,
};
enum { kCCEncrypt, kCCDecrypt };
enum { kCCAlgorithmAES128, kCCAlgorithmAES = 0, kCCAlgorithmDES, kCCAlgorithm3DES };
enum { kCCAlgorithmCAST = 3, kCCAlgorithmRC4, kCCAlgorithmRC2, kCCAlgorithmBlowfish };
enum { kCCModeECB = 1, kCCModeCBC, kCCModeCFB, kCCModeCTR, kCCModeOFB = 7, kCCModeRC4 = 9, kCCModeCFB8 };
enum { ccNoPadding, ccPKCS7Padding };
enum { kCCModeOptionCTR_BE = 2 };
enum { kCCOptionPKCS7Padding = 1, kCCOptionECBMode = 2 };
enum { kCCKeySizeAES128 = 16, kCCKeySizeAES192 = 24, kCCKeySizeAES256 = 32, kCCBlockSizeAES128 = 16 };
enum { kCCKeySizeDES = 8, kCCBlockSizeDES = 8, kCCKeySize3DES = 24, kCCBlockSize3DES = 8 };
enum { kCCKeySizeMinCAST = 5, kCCKeySizeMaxCAST = 16, kCCBlockSizeCAST = 8 };
enum { kCCKeySizeMinRC4 = 1, kCCKeySizeMaxRC4 = 512 };
enum { kCCKeySizeMinRC2 = 1, kCCKeySizeMaxRC2 = 128, kCCBlockSizeRC2 = 8 };
enum { kCCKeySizeMinBlowfish = 8, kCCKeySizeMaxBlowfish = 56, kCCBlockSizeBlowfish = 8 };
enum { kCCContextSizeAES128 = 404, kCCContextSizeDES = 240, kCCContextSize3DES = 496 };
enum { kCCContextSizeCAST = 240, kCCContextSizeRC4 = 1072 };
typedef int32_t CCStatus, CCCryptorStatus;
typedef uint32_t CCOperation, CCAlgorithm, CCOptions, CCMode, CCPadding, CCModeOptions;
typedef struct _CCCryptor *CCCryptorRef;

__BEGIN_DECLS
CCCryptorStatus CCCrypt(CCOperation, CCAlgorithm, CCOptions, const void *key, size_t keyLength, const void *iv,
                        const void *data, size_t length, void *out, size_t room, size_t *moved);
CCCryptorStatus CCCryptorCreate(CCOperation, CCAlgorithm, CCOptions, const void *key, size_t keyLength,
                                const void *iv, CCCryptorRef *);
CCCryptorStatus CCCryptorCreateFromData(CCOperation, CCAlgorithm, CCOptions, const void *key, size_t keyLength,
                                        const void *iv, const void *memory, size_t room, CCCryptorRef *, size_t *used);
CCCryptorStatus CCCryptorCreateWithMode(CCOperation, CCMode, CCAlgorithm, CCPadding, const void *iv, const void *key,
                                        size_t keyLength, const void *tweak, size_t tweakLength, int rounds,
                                        CCModeOptions, CCCryptorRef *);
CCCryptorStatus CCCryptorUpdate(CCCryptorRef, const void *data, size_t length, void *out, size_t room, size_t *moved);
CCCryptorStatus CCCryptorFinal(CCCryptorRef, void *out, size_t room, size_t *moved);
CCCryptorStatus CCCryptorReset(CCCryptorRef, const void *iv);
CCCryptorStatus CCCryptorRelease(CCCryptorRef);
size_t CCCryptorGetOutputLength(CCCryptorRef, size_t length, bool final);
__END_DECLS
