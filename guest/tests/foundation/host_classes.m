// What every class of objemu's shows: its declared types, room for subclasses, and a dealloc that goes to super.
// cc: --no-arc
#import <Foundation/Foundation.h>
#import <objc/runtime.h>

#include "check.h"

@interface Job : NSBlockOperation {
  @public
    long first, second;
}
@end

@implementation Job
@end

@interface Shelf : NSCache
@end

@implementation Shelf
@end

@interface Caller : NSObject
@end

@implementation Caller
- (int)call:(int (^)(void))block {
    return block();
}
@end

static void *watched;
static int deallocs;
static IMP original_dealloc;

static void counting_dealloc(id self, SEL selector) {
    deallocs += self == watched;
    ((void (*)(id, SEL))original_dealloc)(self, selector);
}

static BOOL reaches_root(id object) {
    watched = object, deallocs = 0;
    [object release];
    return deallocs == 1;
}

static void test_dealloc(void) {
    // One before the swizzle, so that what was learned from it must be forgotten.
    [[[NSMutableString alloc] init] release];
    Method dealloc = class_getInstanceMethod(NSObject.class, @selector(dealloc));
    original_dealloc = method_setImplementation(dealloc, (IMP)counting_dealloc);
    for (Class class in @[
             NSMutableString.class, NSMutableArray.class, NSMutableDictionary.class, NSMutableData.class, NSCache.class,
             NSMutableOrderedSet.class, NSLock.class, NSDateFormatter.class, NSMutableURLRequest.class, NSOperationQueue.class,
             NSKeyedArchiver.class, NSNotificationCenter.class, NSBlockOperation.class, Job.class
         ]) {
        id object;
        @autoreleasepool {
            object = [[class alloc] init];
        }
        if (!reaches_root(object)) printf("%s does not reach NSObject's dealloc\n", class_getName(class));
    }
    CHECK(reaches_root(dispatch_semaphore_create(0)));
    method_setImplementation(dealloc, original_dealloc);
}

static void test_chained_state(void) {
    NSObject *captured = [NSObject new];
    __block int runs = 0;
    @autoreleasepool {
        Job *job = [[Job new] autorelease];
        job->first = job->second = -1;
        job.name = @"job";
        [job addExecutionBlock:^{ runs += captured != nil; }];
        [job start];
        CHECK(runs == 1 && job.isFinished && job.executionBlocks.count == 1 && [job.name isEqual:@"job"]);
        CHECK(job->first == -1 && job->second == -1 && captured.retainCount == 2);
    }
    CHECK(captured.retainCount == 1);
    CHECK(class_getInstanceSize(NSBlockOperation.class) > class_getInstanceSize(NSOperation.class));
    CHECK([[Shelf new] autorelease].evictsObjectsWithDiscardedContent);
}

static void test_properties(void) {
    NSMutableString *method = [NSMutableString stringWithString:@"PUT"];
    NSMutableURLRequest *request = [NSMutableURLRequest requestWithURL:[NSURL URLWithString:@"https://example.com"]];
    CHECK([request.HTTPMethod isEqual:@"GET"] && request.timeoutInterval == 60);
    request.HTTPMethod = method, request.timeoutInterval = 0;
    [method appendString:@"S"];
    NSURLRequest *copy = [[request copy] autorelease];
    CHECK([copy.HTTPMethod isEqual:@"PUT"] && copy.timeoutInterval == 0 && ![copy respondsToSelector:@selector(setURL:)]);

    CHECK_STRING(property_getAttributes(class_getProperty(NSString.class, "length")), "TQ,R");
    CHECK_STRING(property_getAttributes(class_getProperty(NSOperation.class, "name")), "T@\"NSString\",C");
    CHECK([NSDecimalNumberHandler conformsToProtocol:@protocol(NSDecimalNumberBehaviors)]);
    CHECK([NSUUID conformsToProtocol:@protocol(NSCoding)]);
}

static void test_invocations(void) {
    CHECK_STRING(method_getTypeEncoding(class_getInstanceMethod(NSArray.class, @selector(count))), "Q16@0:8");
    CHECK_STRING([NSArray instanceMethodSignatureForSelector:@selector(objectAtIndex:)].methodReturnType, "@");

    for (id target in @[ [[Caller new] autorelease], @[ @1, @2 ] ]) {
        SEL selector = [target isKindOfClass:Caller.class] ? @selector(call:) : @selector(enumerateObjectsUsingBlock:);
        NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:[target methodSignatureForSelector:selector]];
        invocation.target = target, invocation.selector = selector;
        __block int calls = 0;
        int (^block)(void) = ^{ return ++calls; }, (^kept)(void);
        [invocation setArgument:&block atIndex:2];
        [invocation retainArguments];
        [invocation getArgument:&kept atIndex:2];
        [invocation invoke];
        CHECK(kept != block && calls > 0);
    }
}

int main(void) {
    @autoreleasepool {
        test_dealloc();
        test_chained_state();
        test_properties();
        test_invocations();
    }
}
