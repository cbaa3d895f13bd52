#pragma once
#import <Foundation/NSOrderedSet.h>

@interface NSSortDescriptor : NSObject <NSCopying, NSSecureCoding>
+ (instancetype)sortDescriptorWithKey:(NSString *)key ascending:(BOOL)ascending;
+ (instancetype)sortDescriptorWithKey:(NSString *)key ascending:(BOOL)ascending selector:(SEL)selector;
+ (instancetype)sortDescriptorWithKey:(NSString *)key ascending:(BOOL)ascending comparator:(NSComparator)comparator;
- (instancetype)initWithKey:(NSString *)key ascending:(BOOL)ascending;
- (instancetype)initWithKey:(NSString *)key ascending:(BOOL)ascending selector:(SEL)selector;
- (instancetype)initWithKey:(NSString *)key ascending:(BOOL)ascending comparator:(NSComparator)comparator;
@property(readonly, copy) NSString *key;
@property(readonly) BOOL ascending;
@property(readonly) SEL selector;
@property(readonly) NSComparator comparator;
@property(readonly, strong) id reversedSortDescriptor;
- (void)allowEvaluation;
- (NSComparisonResult)compareObject:(id)first toObject:(id)second;
@end

@interface NSArray<ObjectType> (Sorting)
- (NSArray<ObjectType> *)sortedArrayUsingDescriptors:(NSArray<NSSortDescriptor *> *)descriptors;
@end
@interface NSMutableArray (Sorting)
- (void)sortUsingDescriptors:(NSArray<NSSortDescriptor *> *)descriptors;
@end
@interface NSSet<ObjectType> (Sorting)
- (NSArray<ObjectType> *)sortedArrayUsingDescriptors:(NSArray<NSSortDescriptor *> *)descriptors;
@end
@interface NSOrderedSet<ObjectType> (Sorting)
- (NSArray<ObjectType> *)sortedArrayUsingDescriptors:(NSArray<NSSortDescriptor *> *)descriptors;
@end
@interface NSMutableOrderedSet (Sorting)
- (void)sortUsingDescriptors:(NSArray<NSSortDescriptor *> *)descriptors;
@end
