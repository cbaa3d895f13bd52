#pragma once
#import <Foundation/NSCoder.h>
#import <Foundation/NSPropertyList.h>

FOUNDATION_EXPORT NSString *const NSKeyedArchiveRootObjectKey;
FOUNDATION_EXPORT NSExceptionName const NSInvalidArchiveOperationException, NSInvalidUnarchiveOperationException;

@interface NSKeyedArchiver : NSCoder
+ (NSData *)archivedDataWithRootObject:(id)object;
+ (NSData *)archivedDataWithRootObject:(id)object requiringSecureCoding:(BOOL)isSecure error:(NSError **)error;
- (instancetype)initRequiringSecureCoding:(BOOL)isSecure;
- (void)setClassName:(NSString *)name forClass:(Class)aClass;
- (void)finishEncoding;
@property BOOL requiresSecureCoding;
@property NSPropertyListFormat outputFormat;
@property(readonly, strong) NSData *encodedData;
@end

@interface NSKeyedUnarchiver : NSCoder
+ (id)unarchiveObjectWithData:(NSData *)data;
+ (id)unarchivedObjectOfClass:(Class)aClass fromData:(NSData *)data error:(NSError **)error;
+ (id)unarchivedObjectOfClasses:(NSSet<Class> *)classes fromData:(NSData *)data error:(NSError **)error;
- (instancetype)initForReadingFromData:(NSData *)data error:(NSError **)error;
- (void)setClass:(Class)aClass forClassName:(NSString *)name;
- (void)finishDecoding;
@property BOOL requiresSecureCoding;
@property NSDecodingFailurePolicy decodingFailurePolicy;
@end
