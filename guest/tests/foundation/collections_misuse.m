// Misuse raises Apple's exceptions, and a collection that holds itself overflows the guest's stack.
// exit: 139
// order: beyond bounds | nil object | was mutated | coding-compliant | Unable to parse | stack overflow
#import <Foundation/Foundation.h>

static void attempt(void (^misuse)(void)) {
    @try {
        misuse();
    } @catch (NSException *exception) {
        printf("%s: %s\n", exception.name.UTF8String, exception.reason.UTF8String);
        fflush(stdout);
    }
}

int main(void) {
    NSMutableArray *array = [@[ @1, @2 ] mutableCopy];
    id nothing = nil;
    attempt(^{ [array objectAtIndex:2]; });
    attempt(^{ (void)@[ @1, nothing ]; });
    attempt(^{ for (id each in array) [array addObject:each]; });
    attempt(^{ [[NSObject new] valueForKey:@"nope"]; });
    attempt(^{ [NSPredicate predicateWithFormat:@"a == (1"]; });
    [array addObject:array];
    return (int)array.description.length;
}
