// The OBJC_PRINT_* variables give Apple's lines, in each release's wording.
// run: --env OBJC_PRINT_IMAGES=YES
// order: IMAGES: processing 2 newly-mapped images... | IMAGES: loading image for /app/print_options (has class properties)
// run: --env OBJC_PRINT_CLASS_SETUP=YES
// order: classes during launch | realizing class 'Animal' 0x | methodizing class 'Animal' | attaching 1 categories to existing class 'Animal' | found category -Cat(White) | realizing class 'Cat' (meta) | attaching 1 categories to class 'Cat'
// run: --env OBJC_PRINT_LOAD_METHODS=YES
// order: class 'Animal' scheduled for +load | category 'Animal(Wild)' scheduled for +load | LOAD: +[Animal load] | LOAD: +[Animal(Wild) load]
// run: --env OBJC_PRINT_INITIALIZE_METHODS=YES
// order: calling +[Animal initialize] | finished +[Animal initialize] | Animal is fully +initialized | calling +[Cat initialize]
// run: --env OBJC_PRINT_PROTOCOL_SETUP=YES
// order: PROTOCOLS: protocol at 0xADDRESS is Sleeper
// run: --env OBJC_PRINT_REPLACED_METHODS=YES
// order: REPLACED: -[Cat sleep]  by category White
// absent: load]
// run: --env OBJC_PRINT_CACHE_SETUP=YES
// order: CACHES: COLLECTING
// run: --env OBJC_PRINT_LOAD_METHODS=yes
// absent: LOAD
// run: --runtime 951 --env OBJC_PRINT_LOAD_METHODS=yes --env OBJC_PRINT_IMAGES=1 --env OBJC_PRINT_CLASS_SETUP=On --env OBJC_PRINT_INITIALIZE_METHODS=true
// order: performing initial category attach | Attaching category (Wild) | Adding unattached category (White) | calling +load methods in /app/print_options | acquiring lock for +[Cat initialize] | setInitialized(Cat)
// run: --runtime 646 --env OBJC_PRINT_CLASS_SETUP=YES --env OBJC_PRINT_LOAD_METHODS=YES --env OBJC_PRINT_INITIALIZE_METHODS=YES
// order: found category -Animal(Wild) on existing class | LOAD: +[NSObject load] | INITIALIZE: calling +[Cat initialize]
// order: methodizing class 'Cat' | attached category -Cat(White)
#import "cat.h"

@protocol Sleeper
@end

@implementation Animal
+ (void)load {}
@end

@implementation Animal (Wild)
+ (void)load {}
- (void)hunt {}
@end

@implementation Cat
- (void)sleep {}
@end

@implementation Cat (White)
- (void)sleep {}
@end

int main(void) {
    CHECK(![[Cat new] conformsToProtocol:@protocol(Sleeper)]);
    _objc_flush_caches(Nil);
}
