// Accessors are searched for once, and still follow the class as it changes.
#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#include "check.h"

static int questions;

@interface Gauge : NSObject
@property(nonatomic) int level;
@property(nonatomic) int changes;
@end
@implementation Gauge
+ (BOOL)automaticallyNotifiesObserversOfLevel { return ++questions; }
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    _changes++;
}
@end

// Its mutators exist only once they are asked for.
@interface Lazy : NSObject
@end
@implementation Lazy
static void ignore(id self, SEL selector, id object) {}
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    BOOL isWanted = [NSStringFromSelector(selector) isEqual:[@"addPets" stringByAppendingString:@"Object:"]];
    return isWanted && class_addMethod(Lazy.class, selector, (IMP)ignore, "v@:@");
}
@end

static int seven(id self, SEL selector) { return 7; }
static double half(id self, SEL selector) { return 0.5; }

static id levelOfNewClass(IMP getter, const char *types) {
    Class class = objc_allocateClassPair(NSObject.class, "Passing", 0);
    class_addMethod(class, @selector(level), getter, types);
    objc_registerClassPair(class);
    id level;
    @autoreleasepool {
        level = [[class new] valueForKey:@"level"];
    }
    objc_disposeClassPair(class);
    return level;
}

int main(void) {
    Gauge *gauge = [Gauge new], *other = [Gauge new], *watcher = [Gauge new];
    [gauge addObserver:watcher forKeyPath:@"level" options:NSKeyValueObservingOptionNew context:NULL];
    [other addObserver:watcher forKeyPath:@"level" options:0 context:NULL];
    for (int level = 1; level <= 3; level++) gauge.level = other.level = level;
    CHECK(watcher.changes == 6 && questions == 1);
    [gauge removeObserver:watcher forKeyPath:@"level"];
    [other removeObserver:watcher forKeyPath:@"level"];

    CHECK([[gauge valueForKey:@"level"] intValue] == 3);
    class_replaceMethod(Gauge.class, @selector(level), (IMP)seven, "i@:");
    CHECK([[gauge valueForKey:@"level"] intValue] == 7);

    for (int round = 0; round < 300; round++) {
        CHECK([levelOfNewClass((IMP)seven, "i@:") doubleValue] == 7);
        CHECK([levelOfNewClass((IMP)half, "d@:") doubleValue] == 0.5);
    }

    Lazy *lazy = [Lazy new];
    [lazy addObserver:watcher forKeyPath:@"pets" options:0 context:NULL];
    SEL add = NSSelectorFromString([@"addPets" stringByAppendingString:@"Object:"]);
    ((void (*)(id, SEL, id))[lazy methodForSelector:add])(lazy, add, @"cat");
    CHECK(watcher.changes == 7);
    [lazy removeObserver:watcher forKeyPath:@"pets"];
    puts("done");
}
