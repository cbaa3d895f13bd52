#pragma once
#include <CommonCrypto/CommonDigest.h>

enum { kCCPBKDF2 = 2 };
enum { kCCPRFHmacAlgSHA1 = 1, kCCPRFHmacAlgSHA224, kCCPRFHmacAlgSHA256, kCCPRFHmacAlgSHA384, kCCPRFHmacAlgSHA512 };
typedef uint32_t CCPBKDFAlgorithm, CCPseudoRandomAlgorithm;

__BEGIN_DECLS
int CCKeyDerivationPBKDF(CCPBKDFAlgorithm, const char *password, size_t passwordLength, const uint8_t *salt,
                         size_t saltLength, CCPseudoRandomAlgorithm, unsigned rounds, uint8_t *key, size_t keyLength);
__END_DECLS
