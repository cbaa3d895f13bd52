// NSURL keeps its text as written; NSDate follows the virtual clock.
#import <Foundation/Foundation.h>
#include "check.h"

#define TEXT(object, expected) CHECK_STRING([object description].UTF8String, expected)
#define URL(text) [NSURL URLWithString:text]

int main(void) {
    @autoreleasepool {
        NSURL *url = URL(@"HTTP://me:pw@Example.test:80/a%20b/../c.tar.gz/?q=1&r#top");
        TEXT(url, "HTTP://me:pw@Example.test:80/a%20b/../c.tar.gz/?q=1&r#top");
        TEXT(url.host, "Example.test");
        TEXT(url.path, "/a b/../c.tar.gz");
        TEXT(url.pathExtension, "gz");
        TEXT(url.standardizedURL, "HTTP://me:pw@Example.test:80/c.tar.gz/?q=1&r#top");
        CHECK(url.port.intValue == 80 && url.hasDirectoryPath && !url.isFileURL && url.pathComponents.count == 4);
        CHECK(URL(@"http://a b/") == nil && URL(@"http://a/%zz") == nil && URL(nil) == nil && URL(@"mailto:a@b").path == nil);
        TEXT([NSURL URLWithString:@"http://a/é b%20" encodingInvalidCharacters:YES], "http://a/%C3%A9%20b%2520");
        TEXT(URL(@"http://[::1]/?a[]=1").host, "::1");

        NSURL *base = URL(@"http://a/b/c/d?q");
        NSDictionary *resolved = @{@"g": @"http://a/b/c/g", @"../g/": @"http://a/b/g/", @"//g": @"http://g", @"?y": @"http://a/b/c/d?y",
                                   @"#s": @"http://a/b/c/d?q#s", @"../..": @"http://a/", @"/g": @"http://a/g", @".": @"http://a/b/c/"};
        for (NSString *text in resolved) CHECK([[NSURL URLWithString:text relativeToURL:base].absoluteString isEqual:resolved[text]]);
        TEXT([NSURL URLWithString:@"g" relativeToURL:base], "g -- http://a/b/c/d?q");
        TEXT([[base URLByAppendingPathComponent:@"x y"] URLByAppendingPathExtension:@"txt"], "http://a/b/c/d/x%20y.txt?q");
        TEXT(base.URLByDeletingLastPathComponent, "http://a/b/c/?q");
        TEXT([NSURL fileURLWithPath:@"/tmp"], "file:///tmp/");
        TEXT([NSURL fileURLWithPath:@"/tmp/a#b.c"].URLByDeletingPathExtension, "file:///tmp/a%23b");
        TEXT([NSURL fileURLWithPath:@"a:b" relativeToURL:[NSURL fileURLWithPath:@"/tmp"]].path, "/tmp/a:b");

        NSURLComponents *parts = [NSURLComponents componentsWithString:@"https://h/p?a=%26&b&c="];
        TEXT(parts.queryItems[0].value, "&");
        CHECK(parts.queryItems[1].value == nil && [parts.queryItems[2].value isEqual:@""]);
        parts.queryItems = @[[NSURLQueryItem queryItemWithName:@"k" value:@"1+1=2 &"]];
        parts.port = @8;
        TEXT(parts.URL, "https://h:8/p?k=1+1%3D2%20%26");
        parts.path = @"relative";
        CHECK(parts.URL == nil);
        @try { parts.percentEncodedPath = @"/a b"; CHECK(0); } @catch (NSException *e) { TEXT(e.name, "NSInvalidArgumentException"); }

        NSMutableURLRequest *request = [NSMutableURLRequest requestWithURL:URL(@"https://example.test/")];
        [request setValue:@"a" forHTTPHeaderField:@"Accept"], [request addValue:@"b" forHTTPHeaderField:@"accept"];
        TEXT([request.copy valueForHTTPHeaderField:@"ACCEPT"], "a,b");
        dispatch_semaphore_t finished = dispatch_semaphore_create(0);
        for (int cancels = 0; cancels < 2; cancels++) {
            NSURLSessionTask *task = [NSURLSession.sharedSession dataTaskWithRequest:request completionHandler:^(NSData *data, NSURLResponse *response, NSError *error) {
                CHECK(!data && !response && error.code == (cancels ? NSURLErrorCancelled : NSURLErrorNotConnectedToInternet));
                dispatch_semaphore_signal(finished);
            }];
            cancels ? [task cancel] : [task resume];
            dispatch_semaphore_wait(finished, DISPATCH_TIME_FOREVER);
        }

        NSDate *start = NSDate.date;
        sleep(60);
        CHECK(fabs(start.timeIntervalSinceNow + 60) < 0.01 && fabs(NSDate.now.timeIntervalSince1970 - time(NULL)) < 1);
        CHECK([start compare:NSDate.distantFuture] == NSOrderedAscending && [start laterDate:NSDate.distantPast] == start);
        TEXT([NSDate dateWithTimeIntervalSince1970:-0.5], "1969-12-31 23:59:59 +0000");
        TEXT(NSDate.distantFuture, "4001-01-01 00:00:00 +0000");
        TEXT(NSDate.distantPast, "0001-01-01 00:00:00 +0000");
    }
    puts("done");
}
