// The messenger finds a tagged pointer's class in the basic or the extended table, through the obfuscation.
// cc: --no-arc
// run: --trace=send --only '-[* *]'
// order: -[Small payload]  miss | -[Small payload]  hit | -[Wide payload]  miss
// run: --runtime 756 --seed 1
// run: --runtime 781 --seed 2
// run: --runtime 818 --seed 3
// order: tag in the low bits
// run: --runtime 951 --env OBJC_DISABLE_TAG_OBFUSCATION=YES
// order: not obfuscated
// run: --runtime 646 -- basic
// order: not obfuscated
// run: --runtime 646
// exit: 134
// order: tag index 20 is invalid
#import "peek.h"

extern uintptr_t objc_debug_taggedpointer_obfuscator;
extern unsigned objc_debug_taggedpointer_slot_shift;
extern uint8_t objc_debug_tag60_permutations[8];

static id make(unsigned tag, uintptr_t payload) {
    uintptr_t marker = 1ul << 63, secret = objc_debug_taggedpointer_obfuscator;
    if (objc_debug_taggedpointer_slot_shift == 60) {
        return (id)((marker | (tag < 7 ? (uintptr_t)tag << 60 : 7ul << 60 | (uintptr_t)(tag - 8) << 52) | payload) ^ secret);
    }
    uintptr_t low = tag < 7 ? objc_debug_tag60_permutations[tag] : 7 | (uintptr_t)(tag - 8) << 55;
    return (id)((marker | low | payload << 3) ^ secret);
}

@interface Small : NSObject
@end

@implementation Small
- (uint16_t)payload {
    return ((uintptr_t)self ^ objc_debug_taggedpointer_obfuscator) >> (objc_debug_taggedpointer_slot_shift ? 0 : 3);
}
@end

@interface Wide : Small
@end

@implementation Wide
@end

int main(int argc, char **argv) {
    printf("tag in the %s bits, %s\n", objc_debug_taggedpointer_slot_shift ? "high" : "low",
           objc_debug_taggedpointer_obfuscator ? "obfuscated" : "not obfuscated");
    _objc_registerTaggedPointerClass(3, [Small class]);
    CHECK([make(3, 42) payload] == 42 && [make(3, 43) payload] == 43);
    CHECK(object_getClass(make(3, 0)) == [Small class] && objc_retain(make(3, 1)) == make(3, 1));
    if (argc > 1) return 0;
    _objc_registerTaggedPointerClass(20, [Wide class]);
    CHECK([make(20, 7) payload] == 7 && object_getClass(make(20, 7)) == [Wide class]);
}
