#pragma once
#import <Foundation/NSDictionary.h>

typedef NS_OPTIONS(NSUInteger, NSPointerFunctionsOptions) {
    NSPointerFunctionsStrongMemory = 0,
    NSPointerFunctionsOpaqueMemory = 2,
    NSPointerFunctionsWeakMemory = 5,
    NSPointerFunctionsObjectPersonality = 0,
    NSPointerFunctionsOpaquePersonality = 1 << 8,
    NSPointerFunctionsObjectPointerPersonality = 2 << 8,
    NSPointerFunctionsIntegerPersonality = 5 << 8,
    NSPointerFunctionsCopyIn = 1 << 16
};
static const NSPointerFunctionsOptions NSMapTableStrongMemory = 0, NSMapTableWeakMemory = 5, NSMapTableCopyIn = 1 << 16,
    NSMapTableObjectPointerPersonality = 2 << 8, NSHashTableStrongMemory = 0, NSHashTableWeakMemory = 5,
    NSHashTableCopyIn = 1 << 16, NSHashTableObjectPointerPersonality = 2 << 8;

@interface NSMapTable<KeyType, ObjectType> : NSObject <NSCopying, NSFastEnumeration>
+ (instancetype)mapTableWithKeyOptions:(NSPointerFunctionsOptions)keys valueOptions:(NSPointerFunctionsOptions)values;
+ (instancetype)strongToStrongObjectsMapTable;
+ (instancetype)strongToWeakObjectsMapTable;
+ (instancetype)weakToStrongObjectsMapTable;
+ (instancetype)weakToWeakObjectsMapTable;
- (instancetype)initWithKeyOptions:(NSPointerFunctionsOptions)keys
                      valueOptions:(NSPointerFunctionsOptions)values
                          capacity:(NSUInteger)capacity;
@property(readonly) NSUInteger count;
- (ObjectType)objectForKey:(KeyType)key;
- (void)setObject:(ObjectType)object forKey:(KeyType)key;
- (void)removeObjectForKey:(KeyType)key;
- (void)removeAllObjects;
- (NSEnumerator<KeyType> *)keyEnumerator;
- (NSEnumerator<ObjectType> *)objectEnumerator;
- (NSDictionary<KeyType, ObjectType> *)dictionaryRepresentation;
@end

@interface NSHashTable<ObjectType> : NSObject <NSCopying, NSFastEnumeration>
+ (instancetype)hashTableWithOptions:(NSPointerFunctionsOptions)options;
+ (instancetype)weakObjectsHashTable;
- (instancetype)initWithOptions:(NSPointerFunctionsOptions)options capacity:(NSUInteger)capacity;
@property(readonly) NSUInteger count;
@property(readonly) ObjectType anyObject;
@property(readonly, copy) NSArray<ObjectType> *allObjects;
@property(readonly, copy) NSSet<ObjectType> *setRepresentation;
- (ObjectType)member:(ObjectType)object;
- (BOOL)containsObject:(ObjectType)object;
- (NSEnumerator<ObjectType> *)objectEnumerator;
- (void)addObject:(ObjectType)object;
- (void)removeObject:(ObjectType)object;
- (void)removeAllObjects;
- (BOOL)isEqualToHashTable:(NSHashTable<ObjectType> *)other;
- (BOOL)intersectsHashTable:(NSHashTable<ObjectType> *)other;
- (BOOL)isSubsetOfHashTable:(NSHashTable<ObjectType> *)other;
- (void)unionHashTable:(NSHashTable<ObjectType> *)other;
- (void)minusHashTable:(NSHashTable<ObjectType> *)other;
- (void)intersectHashTable:(NSHashTable<ObjectType> *)other;
@end

@interface NSPointerArray : NSObject <NSCopying, NSFastEnumeration>
+ (instancetype)pointerArrayWithOptions:(NSPointerFunctionsOptions)options;
+ (instancetype)strongObjectsPointerArray;
+ (instancetype)weakObjectsPointerArray;
- (instancetype)initWithOptions:(NSPointerFunctionsOptions)options;
@property NSUInteger count;
@property(readonly, copy) NSArray *allObjects;
- (void *)pointerAtIndex:(NSUInteger)index;
- (void)addPointer:(void *)pointer;
- (void)insertPointer:(void *)pointer atIndex:(NSUInteger)index;
- (void)replacePointerAtIndex:(NSUInteger)index withPointer:(void *)pointer;
- (void)removePointerAtIndex:(NSUInteger)index;
- (void)compact;
@end
