// Literals, formats, NSLog, names and pools.
// cc: --no-arc
#import <Foundation/Foundation.h>
#include "check.h"

static int deaths;
@interface Mortal : NSObject
@end
@implementation Mortal
- (void)dealloc { deaths++; [super dealloc]; }
@end

int main(void) {
    NSAutoreleasePool *outer = [NSAutoreleasePool new];
    CHECK(@"abc".length == 3 && @"é😀".length == 3 && [@"é😀" characterAtIndex:1] == 0xd83d);
    CHECK_STRING(@"é😀".UTF8String, "é😀");
    CHECK(@"a".hash == 1062 && @"".hash == 0 && ![@"a" isEqual:nil] && ![@"a" isEqual:[NSObject class]]);
    CHECK([NSString stringWithUTF8String:"\xff"] == nil);

    NSMutableString *text = [NSMutableString string];
    [text appendString:@"é"];
    [text appendFormat:@" %@ %d %s %@", @"x", 7, "y", nil];
    NSString *copy = [[text copy] autorelease];
    CHECK(copy != text && [copy isEqual:@"é x 7 y (null)"] && copy.hash == text.hash);
    [text setString:@"b"];
    [text insertString:@"a" atIndex:0];
    CHECK([text isEqualToString:@"ab"] && copy.length == 14);

    CHECK(NSClassFromString(@"Mortal") == [Mortal class] && !NSClassFromString(@"Absent"));
    CHECK(NSSelectorFromString(@"length") == @selector(length) && !NSStringFromSelector(NULL));
    NSLog(@"%@ %@ %@", NSStringFromClass([@"" class]), NSStringFromSelector(@selector(a:b:)), [Mortal class]);
    NSLog(@"%@\n", [[Mortal new] autorelease]);

    [NSAutoreleasePool new];
    [[Mortal new] autorelease];
    [outer drain];
    CHECK(deaths == 2);

    int count = -1;
    NSString *format = @"a%n%d";
    CHECK([[[NSString alloc] initWithFormat:format, &count, 7] isEqual:@"a7"] && count == -1);
}
