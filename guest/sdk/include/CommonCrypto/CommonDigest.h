#pragma once
#include <stdint.h>
#include <sys/types.h>

typedef uint32_t CC_LONG;
typedef uint64_t CC_LONG64;
typedef struct CC_MD2state_st { CC_LONG opaque[37]; } CC_MD2_CTX;
typedef struct CC_MD4state_st { CC_LONG opaque[23]; } CC_MD4_CTX;
typedef struct CC_MD5state_st { CC_LONG opaque[23]; } CC_MD5_CTX;
typedef struct CC_SHA1state_st { CC_LONG opaque[24]; } CC_SHA1_CTX;
typedef struct CC_SHA256state_st { CC_LONG opaque[26]; } CC_SHA256_CTX;
typedef struct CC_SHA512state_st { CC_LONG64 opaque[26]; } CC_SHA512_CTX;

__BEGIN_DECLS
#define CC_MD2_DIGEST_LENGTH 16
#define CC_MD2_BLOCK_BYTES 64
unsigned char *CC_MD2(const void *data, CC_LONG length, unsigned char *digest);
int CC_MD2_Init(CC_MD2_CTX *);
int CC_MD2_Update(CC_MD2_CTX *, const void *data, CC_LONG length);
int CC_MD2_Final(unsigned char *digest, CC_MD2_CTX *);

#define CC_MD4_DIGEST_LENGTH 16
#define CC_MD4_BLOCK_BYTES 64
unsigned char *CC_MD4(const void *data, CC_LONG length, unsigned char *digest);
int CC_MD4_Init(CC_MD4_CTX *);
int CC_MD4_Update(CC_MD4_CTX *, const void *data, CC_LONG length);
int CC_MD4_Final(unsigned char *digest, CC_MD4_CTX *);

#define CC_MD5_DIGEST_LENGTH 16
#define CC_MD5_BLOCK_BYTES 64
unsigned char *CC_MD5(const void *data, CC_LONG length, unsigned char *digest);
int CC_MD5_Init(CC_MD5_CTX *);
int CC_MD5_Update(CC_MD5_CTX *, const void *data, CC_LONG length);
int CC_MD5_Final(unsigned char *digest, CC_MD5_CTX *);

#define CC_SHA1_DIGEST_LENGTH 20
#define CC_SHA1_BLOCK_BYTES 64
unsigned char *CC_SHA1(const void *data, CC_LONG length, unsigned char *digest);
int CC_SHA1_Init(CC_SHA1_CTX *);
int CC_SHA1_Update(CC_SHA1_CTX *, const void *data, CC_LONG length);
int CC_SHA1_Final(unsigned char *digest, CC_SHA1_CTX *);

#define CC_SHA224_DIGEST_LENGTH 28
#define CC_SHA224_BLOCK_BYTES 64
unsigned char *CC_SHA224(const void *data, CC_LONG length, unsigned char *digest);
int CC_SHA224_Init(CC_SHA256_CTX *);
int CC_SHA224_Update(CC_SHA256_CTX *, const void *data, CC_LONG length);
int CC_SHA224_Final(unsigned char *digest, CC_SHA256_CTX *);

#define CC_SHA256_DIGEST_LENGTH 32
#define CC_SHA256_BLOCK_BYTES 64
unsigned char *CC_SHA256(const void *data, CC_LONG length, unsigned char *digest);
int CC_SHA256_Init(CC_SHA256_CTX *);
int CC_SHA256_Update(CC_SHA256_CTX *, const void *data, CC_LONG length);
int CC_SHA256_Final(unsigned char *digest, CC_SHA256_CTX *);

#define CC_SHA384_DIGEST_LENGTH 48
#define CC_SHA384_BLOCK_BYTES 128
unsigned char *CC_SHA384(const void *data, CC_LONG length, unsigned char *digest);
int CC_SHA384_Init(CC_SHA512_CTX *);
int CC_SHA384_Update(CC_SHA512_CTX *, const void *data, CC_LONG length);
int CC_SHA384_Final(unsigned char *digest, CC_SHA512_CTX *);

#define CC_SHA512_DIGEST_LENGTH 64
#define CC_SHA512_BLOCK_BYTES 128
unsigned char *CC_SHA512(const void *data, CC_LONG length, unsigned char *digest);
int CC_SHA512_Init(CC_SHA512_CTX *);
int CC_SHA512_Update(CC_SHA512_CTX *, const void *data, CC_LONG length);
int CC_SHA512_Final(unsigned char *digest, CC_SHA512_CTX *);

__END_DECLS
