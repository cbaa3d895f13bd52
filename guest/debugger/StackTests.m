// A test that passes and one that crashes.
#import <XCTest/XCTest.h>

@interface StackTests : XCTestCase
@end

@implementation StackTests
- (void)testPush {
    NSMutableArray *stack = [NSMutableArray array];
    [stack addObject:@"plate"];
    XCTAssertEqual(stack.count, 1);
}

- (void)testCrash {
    *(volatile int *)16 = 0;
}
@end
