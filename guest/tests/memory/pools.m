// Pools nest, span pages, release newest first, and take what is autoreleased while they drain.
// cc: --no-arc
// run: --runtime 646
// run: --runtime 781
// order: 4 releases pending
// run: --runtime 951
// order: 3 releases pending | autorelease count 2
#import "peek.h"
#include <malloc/malloc.h>

static int latest, freed;

@interface Cat : NSObject {
  @public
    int number, leaves_kitten;
}
@end

static Cat *autoreleased(int number) {
    Cat *cat = [[Cat new] autorelease];
    cat->number = number;
    return cat;
}

@implementation Cat
- (void)dealloc {
    CHECK(number < latest);
    latest = number, freed++;
    if (leaves_kitten) autoreleased(number - 1);
    [super dealloc];
}
@end

int main(void) {
    @autoreleasepool {
        autoreleased(-1)->leaves_kitten = 1;
        void *middle = objc_autoreleasePoolPush();
        for (int n = 0; n < 2000; n++) {
            autoreleased(n);
            if (n % 700 == 0) objc_autoreleasePoolPush();
        }
        latest = 2000;
        objc_autoreleasePoolPop(middle);
        CHECK(freed == 2000);
    }
    CHECK(freed == 2002 && latest == -2);

    @autoreleasepool {
        autoreleased(-4);
        [[autoreleased(-3) retain] autorelease];
        _objc_autoreleasePoolPrint();
    }
    CHECK(freed == 2004);
}
