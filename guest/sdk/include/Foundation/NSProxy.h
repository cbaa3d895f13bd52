#pragma once
#import <Foundation/NSObject.h>

NS_ROOT_CLASS
@interface NSProxy <NSObject> {
    Class isa;
}
@property(readonly, copy) NSString *description, *debugDescription;
+ (id)alloc;
+ (id)allocWithZone:(NSZone *)zone OBJC_ARC_UNAVAILABLE;
+ (Class)class;
+ (BOOL)respondsToSelector:(SEL)selector;
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector;
- (void)forwardInvocation:(NSInvocation *)invocation;
- (void)dealloc;
- (void)finalize;
- (BOOL)allowsWeakReference OBJC_ARC_UNAVAILABLE;
- (BOOL)retainWeakReference OBJC_ARC_UNAVAILABLE;
@end
