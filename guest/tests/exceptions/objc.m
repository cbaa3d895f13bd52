// @try, @catch and @finally, across the guest's frames and the runtime's.
// cc: --no-arc
#include "check.h"
#import <Foundation/Foundation.h>
#import <objc/objc-exception.h>
#import <objc/runtime.h>

static char steps[64];
static void step(const char *name) { strcat(steps, name); }
#define CHECK_STEPS(expected) do { CHECK_STRING(steps, expected); steps[0] = 0; } while (0)

@interface Trouble : NSObject
@end
@implementation Trouble
- (void)dealloc { step("~"); [super dealloc]; }
@end
@interface Worse : Trouble
@end
@implementation Worse
@end

static void fail(Class class) {
    @autoreleasepool { @throw [[class new] autorelease]; }
}

@interface Fragile : NSObject
@end
@implementation Fragile
+ (void)initialize { step("i"); fail(Trouble.class); }
@end

static int compare(const void *a, const void *b) {
    @try { fail(Worse.class); } @finally { step("f"); }
    return 0;
}

static id replace(id exception) { return @"replaced"; }
static int matchAll(Class class, id exception) { return 1; }
static void alternate(id unused, void *name) { step(name); }

static void language(void) {
    @autoreleasepool {
        @try {
            @try { fail(Worse.class); }
            @catch (NSString *wrong) { step("!"); }
            @catch (Trouble *trouble) {
                step("c");
                @try { @throw @"inner"; } @catch (NSString *text) { step("n"); }
                @throw;
            }
            @finally { step("f"); }
        } @catch (id any) {
            CHECK([any isMemberOfClass:Worse.class]);
            step("o");
        }
    }
    CHECK_STEPS("cnfo~");
}

static void throughTheRuntime(void) {
    @autoreleasepool {
        @try { [Fragile class]; } @catch (Trouble *trouble) { step("c"); }
        CHECK([Fragile new]);
        int numbers[] = {2, 1};
        @try { qsort(numbers, 2, sizeof(int), compare); } @catch (Worse *worse) { step("q"); }
    }
    CHECK_STEPS("icfq~~");
}

static void hooks(void) {
    objc_exception_preprocessor preprocessor = objc_setExceptionPreprocessor(replace);
    objc_exception_matcher matcher = objc_setExceptionMatcher(matchAll);
    @try { @throw NSObject.class; } @catch (Worse *caught) { CHECK([caught isEqual:@"replaced"]); step("m"); }
    CHECK(objc_setExceptionPreprocessor(preprocessor) == replace && objc_setExceptionMatcher(matcher) == matchAll);

    CHECK(objc_addExceptionHandler(alternate, "!") == 0);
    @try {
        objc_addExceptionHandler(alternate, "a");
        objc_removeExceptionHandler(objc_addExceptionHandler(alternate, "!"));
        objc_addExceptionHandler(alternate, "b");
        @throw @"thrown";
    } @catch (id any) { step("c"); }
    CHECK_STEPS("mabc");
}

int main(void) {
    language();
    throughTheRuntime();
    hooks();
    puts("ok");
}
