/* Methods that objemu's classes have, and that Apple's Foundation headers leave out. No other header imports this. */
#pragma once
#import <Foundation/Foundation.h>
#import <Foundation/NSGeometry.h>

@interface NSObject (Undeclared)
+ (BOOL)isAncestorOfObject:(id)object;
- (BOOL)isFault;
/* Declared on macOS alone. */
@property(readonly, copy) NSString *className;
@end

@interface NSProxy (Undeclared)
+ (void)initialize;
+ (id)copyWithZone:(NSZone *)zone;
+ (id)mutableCopyWithZone:(NSZone *)zone;
+ (BOOL)isAncestorOfObject:(id)object;
+ (BOOL)isSubclassOfClass:(Class)cls;
+ (BOOL)instancesRespondToSelector:(SEL)selector;
+ (IMP)instanceMethodForSelector:(SEL)selector;
+ (NSMethodSignature *)instanceMethodSignatureForSelector:(SEL)selector;
+ (BOOL)resolveClassMethod:(SEL)selector;
+ (BOOL)resolveInstanceMethod:(SEL)selector;
- (BOOL)isFault;
- (id)forwardingTargetForSelector:(SEL)selector;
- (void)doesNotRecognizeSelector:(SEL)selector;
@end

@interface NSBlock : NSObject <NSCopying>
- (void)invoke;
@end

@interface NSMutableArray (Undeclared)
- (void)setObject:(id)object atIndex:(NSUInteger)index;
- (void)sortRange:(NSRange)range options:(NSSortOptions)options usingComparator:(NSComparator)comparator;
@end

@interface NSOrderedSet (Undeclared)
- (NSArray *)sortedArrayUsingSelector:(SEL)selector;
@end

@interface NSMutableOrderedSet (Undeclared)
- (void)removeLastObject;
- (void)sortUsingSelector:(SEL)selector;
@end

@interface NSSet (Undeclared)
- (instancetype)initWithObject:(id)object;
- (instancetype)initWithArray:(NSArray *)array copyItems:(BOOL)shouldCopy;
- (NSString *)descriptionWithLocale:(id)locale indent:(NSUInteger)level;
@end

@interface NSHashTable (Undeclared)
- (id)mutableCopyWithZone:(NSZone *)zone;
@end

@interface NSMapTable (Undeclared)
- (id)mutableCopyWithZone:(NSZone *)zone;
@end

@interface NSPointerArray (Undeclared)
- (id)mutableCopyWithZone:(NSZone *)zone;
@end

/* UIKit declares these. */
@interface NSIndexPath (UIKit)
+ (instancetype)indexPathForRow:(NSInteger)row inSection:(NSInteger)section;
+ (instancetype)indexPathForItem:(NSInteger)item inSection:(NSInteger)section;
@property(nonatomic, readonly) NSInteger section, row, item;
@end

@interface NSValue (UIKit)
+ (NSValue *)valueWithCGPoint:(CGPoint)point;
@property(nonatomic, readonly) CGPoint CGPointValue;
+ (NSValue *)valueWithCGSize:(CGSize)size;
@property(nonatomic, readonly) CGSize CGSizeValue;
+ (NSValue *)valueWithCGRect:(CGRect)rect;
@property(nonatomic, readonly) CGRect CGRectValue;
@end
