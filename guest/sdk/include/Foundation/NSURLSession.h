#pragma once
#import <Foundation/NSURL.h>

@class NSOperationQueue, NSURLResponse;
enum : NSInteger { NSURLErrorCancelled = -999, NSURLErrorUnsupportedURL = -1002, NSURLErrorNotConnectedToInternet = -1009 };

@interface NSURLRequest : NSObject <NSCopying, NSMutableCopying>
+ (instancetype)requestWithURL:(NSURL *)url;
- (NSString *)valueForHTTPHeaderField:(NSString *)name;
@property(readonly, copy) NSURL *URL;
@property(readonly, copy) NSString *HTTPMethod;
@property(readonly, copy) NSData *HTTPBody;
@property(readonly) NSTimeInterval timeoutInterval;
@end

@interface NSMutableURLRequest : NSURLRequest
- (void)setValue:(NSString *)value forHTTPHeaderField:(NSString *)name;
- (void)addValue:(NSString *)value forHTTPHeaderField:(NSString *)name;
@property(copy) NSURL *URL;
@property(copy) NSString *HTTPMethod;
@property(copy) NSData *HTTPBody;
@property NSTimeInterval timeoutInterval;
@end

@interface NSURLSessionConfiguration : NSObject <NSCopying>
@property(class, readonly, strong) NSURLSessionConfiguration *defaultSessionConfiguration, *ephemeralSessionConfiguration;
@property NSTimeInterval timeoutIntervalForRequest, timeoutIntervalForResource;
@end

@interface NSURLSessionTask : NSObject
@property(readonly) NSUInteger taskIdentifier;
@property(readonly, copy) NSURLRequest *originalRequest;
@property(readonly, copy) NSError *error;
- (void)resume;
- (void)cancel;
@end

@interface NSURLSessionDataTask : NSURLSessionTask
@end

@interface NSURLSession : NSObject
@property(class, readonly, strong) NSURLSession *sharedSession;
+ (NSURLSession *)sessionWithConfiguration:(NSURLSessionConfiguration *)configuration;
+ (NSURLSession *)sessionWithConfiguration:(NSURLSessionConfiguration *)configuration delegate:(id)delegate
                             delegateQueue:(NSOperationQueue *)queue;
- (NSURLSessionDataTask *)dataTaskWithURL:(NSURL *)url completionHandler:(void (^)(NSData *, NSURLResponse *, NSError *))handler;
- (NSURLSessionDataTask *)dataTaskWithRequest:(NSURLRequest *)request;
- (NSURLSessionDataTask *)dataTaskWithRequest:(NSURLRequest *)request
                            completionHandler:(void (^)(NSData *, NSURLResponse *, NSError *))handler;
- (void)finishTasksAndInvalidate;
@end
