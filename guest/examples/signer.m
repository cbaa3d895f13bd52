// A small SDK that signs its requests, for docs/python.md to take apart.
#import <CommonCrypto/CommonHMAC.h>
#import <Foundation/Foundation.h>

static const uint8_t masked[] = {0x29, 0x69, 0x39, 0x28, 0x69, 0x2e, 0x77, 0x31, 0x69, 0x23};

__attribute__((noinline)) static size_t unmask(uint8_t *key, int mask) {
    for (size_t i = 0; i < sizeof masked; i++) key[i] = masked[i] ^ mask;
    return sizeof masked;
}

@interface Signer : NSObject
@end

@implementation Signer
+ (BOOL)isDeviceTrusted { return [NSFileManager.defaultManager fileExistsAtPath:@"/var/mobile/licence"]; }

- (void)sign:(NSDictionary *)fields completion:(void (^)(NSString *, NSError *))completion {
    dispatch_async(dispatch_get_global_queue(0, 0), ^{
        if (![Signer isDeviceTrusted]) return completion(nil, [NSError errorWithDomain:@"Signer" code:403 userInfo:nil]);
        NSMutableArray *pairs = [NSMutableArray array];
        for (NSString *name in [fields.allKeys sortedArrayUsingSelector:@selector(compare:)])
            [pairs addObject:[NSString stringWithFormat:@"%@=%@", name, fields[name]]];
        const char *text = [pairs componentsJoinedByString:@"&"].UTF8String;
        uint8_t key[16], mac[CC_SHA256_DIGEST_LENGTH];
        CCHmac(kCCHmacAlgSHA256, key, unmask(key, 0x5a), text, strlen(text), mac);
        completion([[NSData dataWithBytes:mac length:sizeof mac] base64EncodedStringWithOptions:0], nil);
    });
}
@end
