// Bugs that show only under some option.
#import <Foundation/Foundation.h>

@interface Needy : NSObject
@end

@implementation Needy
+ (void)file {
    if (fopen("/data/input", "r")) abort();
}
+ (void)variable {
    if (getenv("TOKEN")) [NSException raise:@"Refused" format:@"bad token %s in %s", getenv("TOKEN"), __FILE__];
}
+ (void)compare:(const char *)guess {
    if (getenv("TOKEN") && strcmp(guess, getenv("TOKEN")) == 0) puts("welcome");
}
+ (void)macro {
#ifdef BROKEN
    abort();
#endif
}
+ (void)system {
    if (NSProcessInfo.processInfo.operatingSystemVersion.majorVersion == 15) abort();
}
@end
