#pragma once
#include <CommonCrypto/CommonDigest.h>

enum { kCCHmacAlgSHA1, kCCHmacAlgMD5, kCCHmacAlgSHA256, kCCHmacAlgSHA384, kCCHmacAlgSHA512, kCCHmacAlgSHA224 };
typedef uint32_t CCHmacAlgorithm;
typedef struct { uint32_t ctx[96]; } CCHmacContext;

__BEGIN_DECLS
void CCHmac(CCHmacAlgorithm, const void *key, size_t keyLength, const void *data, size_t length, void *code);
void CCHmacInit(CCHmacContext *, CCHmacAlgorithm, const void *key, size_t keyLength);
void CCHmacUpdate(CCHmacContext *, const void *data, size_t length);
void CCHmacFinal(CCHmacContext *, void *code);
__END_DECLS
