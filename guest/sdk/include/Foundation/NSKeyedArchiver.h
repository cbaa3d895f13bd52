#pragma once
#import <Foundation/NSCoder.h>
#import <Foundation/NSPropertyList.h>

@class NSMutableData;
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
+ (BOOL)archiveRootObject:(id)object toFile:(NSString *)path;
+ (void)setClassName:(NSString *)name forClass:(Class)aClass;
- (instancetype)initForWritingWithMutableData:(NSMutableData *)data;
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
+ (id)unarchiveObjectWithFile:(NSString *)path;
+ (id)unarchiveTopLevelObjectWithData:(NSData *)data error:(NSError **)error;
+ (NSArray *)unarchivedArrayOfObjectsOfClass:(Class)aClass fromData:(NSData *)data error:(NSError **)error;
+ (void)setClass:(Class)aClass forClassName:(NSString *)name;
- (instancetype)initForReadingWithData:(NSData *)data;
@end

@interface NSObject (NSKeyedArchiving)
@property(readonly) Class classForKeyedArchiver;
+ (Class)classForKeyedUnarchiver;
- (id)replacementObjectForKeyedArchiver:(NSKeyedArchiver *)archiver;
@end
