// The trace and OBJC_PRINT_EXCEPTIONS follow an exception from its throw to its handler.
// cc: --no-arc
// run: --trace=exception
// order: throw Trouble#1 | catch Trouble#1 | rethrow Trouble#1 | catch Trouble#1
// run: --env OBJC_PRINT_EXCEPTIONS=YES
// order: throwing | searching | skipping catch(NSException) | catch(Trouble) | unwinding | handling | rethrowing | catch(id) | releasing
#import <Foundation/Foundation.h>

@interface Trouble : NSObject
@end
@implementation Trouble
@end

int main(void) {
    @try {
        @try { @throw [Trouble new]; } @catch (NSException *other) { return 1; } @catch (Trouble *trouble) { @throw; }
    } @catch (id any) { return 0; }
    return 1;
}
