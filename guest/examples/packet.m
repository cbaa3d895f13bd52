// Four planted bugs for `objemu fuzz` to find, and a class that has none.
#import <Foundation/Foundation.h>

@interface Packet : NSObject
@end

@implementation Packet {
    char *_name;
    uint8_t *_body;
    uint8_t *_view;
    uint32_t _checksum;
}

- (instancetype)init {
    if ((self = [super init])) _name = calloc(1, 48);
    return self;
}

- (void)dealloc {
    free(_name);
    free(_body);
}

// A long name overflows.
- (void)rename:(NSString *)name {
    if (name) strcpy(_name, name.UTF8String);
}

// After open, share and close, peek reads what has been freed.
- (void)open {
    if (!_body) _body = calloc(1, 16);
}

- (void)share {
    _view = _body;
}

- (void)close {
    free(_body);
    _body = NULL;
}

- (int)peek {
    return _view ? _view[0] : -1;
}

// One tag and one version lead to a bad write.
- (void)parse:(const uint8_t *)bytes length:(NSUInteger)length {
    if (length < 8) return;
    uint32_t tag;
    memcpy(&tag, bytes, 4);
    if (tag == 0xfeedc0de && memcmp(bytes + 4, "v2.1", 4) == 0) *(volatile int *)16 = 1;
    _checksum += tag;
}

// One value never gets anywhere.
- (uint32_t)seek:(uint32_t)position {
    uint32_t step = position == 0x7a31b9 ? 0 : 1, steps = 0;
    for (uint32_t at = 0; at < 4; at += step) steps++;
    return steps;
}
@end

@interface Ledger : NSObject
@end

@implementation Ledger {
    NSMutableDictionary<NSString *, NSNumber *> *_balances;
    uint8_t _memo[8];
}

- (instancetype)initWithOwner:(NSString *)owner {
    if ((self = [super init])) _balances = [NSMutableDictionary dictionaryWithObject:@0 forKey:owner ?: @""];
    return self;
}

- (void)credit:(NSString *)account amount:(int32_t)amount {
    if (account.length) _balances[account] = @(_balances[account].longLongValue + amount);
}

- (void)creditAll:(NSArray<NSString *> *)accounts {
    for (NSString *account in accounts) [self credit:account amount:1];
}

- (void)setMemo:(const void *)bytes length:(size_t)length {
    memcpy(_memo, bytes, MIN(length, sizeof _memo));
}

- (void)getMemo:(uint8_t *)memo {
    memcpy(memo, _memo, sizeof _memo);
}

- (BOOL)hasSameMemoAs:(Ledger *)other {
    return other && memcmp(_memo, other->_memo, sizeof _memo) == 0;
}

- (void)appendTo:(NSMutableString *)report completion:(void (^)(NSUInteger))completion {
    [report appendFormat:@"%lu accounts", (unsigned long)_balances.count];
    if (completion) completion(_balances.count);
}
@end
