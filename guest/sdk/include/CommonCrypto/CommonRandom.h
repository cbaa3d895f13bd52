#pragma once
#include <CommonCrypto/CommonCryptor.h>

typedef CCCryptorStatus CCRNGStatus;

__BEGIN_DECLS
CCRNGStatus CCRandomGenerateBytes(void *bytes, size_t count);
__END_DECLS
