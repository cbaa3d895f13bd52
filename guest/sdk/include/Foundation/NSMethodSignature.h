#pragma once
#import <Foundation/NSObject.h>

@interface NSMethodSignature : NSObject
@property(readonly) NSUInteger numberOfArguments, frameLength, methodReturnLength;
@property(readonly) const char *methodReturnType NS_RETURNS_INNER_POINTER;
+ (NSMethodSignature *)signatureWithObjCTypes:(const char *)types;
- (const char *)getArgumentTypeAtIndex:(NSUInteger)index NS_RETURNS_INNER_POINTER;
- (BOOL)isOneway;
@end
