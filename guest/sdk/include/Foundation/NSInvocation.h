#pragma once
#import <Foundation/NSMethodSignature.h>

@interface NSInvocation : NSObject
@property(readonly, retain) NSMethodSignature *methodSignature;
@property(readonly) BOOL argumentsRetained;
@property(assign) id target;
@property SEL selector;
+ (NSInvocation *)invocationWithMethodSignature:(NSMethodSignature *)signature;
- (void)getArgument:(void *)value atIndex:(NSInteger)index;
- (void)setArgument:(void *)value atIndex:(NSInteger)index;
- (void)getReturnValue:(void *)value;
- (void)setReturnValue:(void *)value;
- (void)retainArguments;
- (void)invoke;
- (void)invokeWithTarget:(id)target;
- (void)invokeUsingIMP:(IMP)imp;
@end
