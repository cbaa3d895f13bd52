// The file manager, handles, streams and bundles, on the guest's own file system.
#import <Foundation/Foundation.h>
#include "check.h"

#define TEXT(object, expected) CHECK_STRING([object description].UTF8String, expected)
#define FAILS(call, number) (error = nil, CHECK(!(call) && error.code == number))
static NSData *bytes(const char *text) { return [NSData dataWithBytes:text length:strlen(text)]; }

static void manager(NSFileManager *files) {
    NSError *error;
    FAILS([files createDirectoryAtPath:@"/tmp/a/b" withIntermediateDirectories:NO attributes:nil error:&error], 4);
    CHECK([files createDirectoryAtPath:@"/tmp/a/b" withIntermediateDirectories:YES attributes:nil error:&error]);
    CHECK([files createFileAtPath:@"/tmp/a/b/f" contents:bytes("abc") attributes:@{NSFilePosixPermissions: @0600}]);
    CHECK([bytes("") writeToFile:@"/tmp/a/.hidden" atomically:YES]);
    NSDictionary *found = [files attributesOfItemAtPath:@"/tmp/a/b/f" error:NULL];
    CHECK(found.fileSize == 3 && found.filePosixPermissions == 0600 && [found.fileType isEqual:NSFileTypeRegular]);
    FAILS([files attributesOfItemAtPath:@"/tmp/none" error:&error], 260);
    CHECK([error.userInfo[NSUnderlyingErrorKey] code] == ENOENT && [error.userInfo[NSFilePathErrorKey] isEqual:@"/tmp/none"]);
    FAILS([bytes("x") writeToFile:@"/tmp/a/b/f" options:NSDataWritingWithoutOverwriting error:&error], 516);
    FAILS([NSData dataWithContentsOfURL:[NSURL URLWithString:@"https://example.test/"] options:0 error:&error], 256);
    FAILS([files removeItemAtPath:nil error:&error], 4);

    CHECK([files copyItemAtPath:@"/tmp/a" toPath:@"/tmp/c" error:NULL] && [files contentsEqualAtPath:@"/tmp/a" andPath:@"/tmp/c"]);
    FAILS([files moveItemAtPath:@"/tmp/a" toPath:@"/tmp/c" error:&error], 516);
    FAILS([files copyItemAtPath:@"/tmp/a" toPath:@"/tmp/a/b/inside" error:&error], 512);
    CHECK([files createSymbolicLinkAtPath:@"/tmp/a/loop" withDestinationPath:@"." error:NULL]);
    TEXT([[files subpathsOfDirectoryAtPath:@"/tmp/a" error:NULL] componentsJoinedByString:@" "], ".hidden b b/f loop");
    NSDirectoryEnumerator *walk = [files enumeratorAtURL:[NSURL fileURLWithPath:@"/tmp/c"] includingPropertiesForKeys:nil
                                                 options:NSDirectoryEnumerationSkipsHiddenFiles errorHandler:nil];
    int count = 0;
    for (NSURL *url in walk) {
        NSNumber *isFolder;
        CHECK([url getResourceValue:&isFolder forKey:NSURLIsDirectoryKey error:NULL] && isFolder.boolValue && ++count == walk.level);
        [walk skipDescendants];
    }
    CHECK(count == 1 && [files removeItemAtPath:@"/tmp/c" error:NULL] && ![files fileExistsAtPath:@"/tmp/c"]);
    TEXT(NSSearchPathForDirectoriesInDomains(NSCachesDirectory, NSUserDomainMask, NO)[0], "~/Library/Caches");
    NSURL *support = [files URLForDirectory:NSApplicationSupportDirectory inDomain:NSUserDomainMask appropriateForURL:nil create:YES error:NULL];
    CHECK([support checkResourceIsReachableAndReturnError:NULL]);
    CHECK([@[@1, @"two"] writeToFile:@"/tmp/list" atomically:NO] && ![NSDictionary dictionaryWithContentsOfFile:@"/tmp/list"]);
    CHECK([[NSArray arrayWithContentsOfFile:@"/tmp/list"] isEqual:@[@1, @"two"]]);
}

static void transfers(void) {
    NSFileHandle *handle = [NSFileHandle fileHandleForUpdatingAtPath:@"/tmp/a/b/f"];
    CHECK([handle seekToEndOfFile] == 3 && ![NSFileHandle fileHandleForWritingAtPath:@"/tmp/none"]);
    [handle writeData:bytes("def")];
    [handle seekToFileOffset:2];
    CHECK([[handle readDataOfLength:2] isEqual:bytes("cd")] && [handle.availableData isEqual:bytes("ef")]);
    [handle closeFile];
    @try { [handle readDataToEndOfFile]; CHECK(0); } @catch (NSException *e) { CHECK([e.name isEqual:NSFileHandleOperationException]); }
    NSPipe *pipe = NSPipe.pipe;
    [pipe.fileHandleForWriting writeData:bytes("piped")];
    [pipe.fileHandleForWriting closeFile];
    CHECK([[pipe.fileHandleForReading readDataToEndOfFile] isEqual:bytes("piped")]);

    for (NSInputStream *input in @[[NSInputStream inputStreamWithFileAtPath:@"/tmp/a/b/f"], [NSInputStream inputStreamWithData:bytes("abcdef")]]) {
        NSOutputStream *output = NSOutputStream.outputStreamToMemory;
        uint8_t buffer[4];
        CHECK([input read:buffer maxLength:4] == -1);
        [input open], [output open];
        while (input.hasBytesAvailable) [output write:buffer maxLength:[input read:buffer maxLength:4]];
        CHECK(input.streamStatus == NSStreamStatusAtEnd && [[output propertyForKey:NSStreamDataWrittenToMemoryStreamKey] isEqual:bytes("abcdef")]);
    }
    NSInputStream *missing = [NSInputStream inputStreamWithFileAtPath:@"/tmp/none"];
    [missing open];
    CHECK(missing.streamStatus == NSStreamStatusError && missing.streamError.code == ENOENT);
}

@interface Own : NSObject
@end
@implementation Own
@end

static void bundles(NSFileManager *files) {
    CHECK([NSBundle bundleForClass:Own.class] == NSBundle.mainBundle && !NSBundle.mainBundle.bundleIdentifier);
    CHECK([files fileExistsAtPath:NSBundle.mainBundle.executablePath] && ![NSBundle bundleWithPath:@"/tmp/none"]);
    [files createDirectoryAtPath:@"/tmp/K.bundle/Contents/Resources/en.lproj" withIntermediateDirectories:YES attributes:nil error:NULL];
    [@{@"CFBundleIdentifier": @"test.k"} writeToFile:@"/tmp/K.bundle/Contents/Info.plist" atomically:NO];
    [bytes("\xef\xbb\xbf/* note */\r\n\"hi\" = \"Hello\\n\";\r\nn = 1; // end") writeToFile:@"/tmp/K.bundle/Contents/Resources/en.lproj/Localizable.strings" atomically:NO];
    NSBundle *bundle = [NSBundle bundleWithPath:@"/tmp/K.bundle/"];
    CHECK(bundle && bundle == [NSBundle bundleWithIdentifier:@"test.k"] && !bundle.isLoaded && ![bundle load]);
    TEXT([bundle URLForResource:@"Localizable" withExtension:@"strings"], "file:///tmp/K.bundle/Contents/Resources/en.lproj/Localizable.strings");
    TEXT([bundle localizedStringForKey:@"hi" value:nil table:nil], "Hello\n");
    TEXT([bundle localizedStringForKey:@"bye" value:@"" table:nil], "bye");
    CHECK(![bundle pathForResource:@"none" ofType:nil]);

    // A framework that has lost its links.
    [files createDirectoryAtPath:@"/tmp/F.framework/Versions/B/Resources" withIntermediateDirectories:YES attributes:nil error:NULL];
    [bytes("B") writeToFile:@"/tmp/F.framework/Versions/Current" atomically:NO];
    [@{@"CFBundleIdentifier": @"test.f"} writeToFile:@"/tmp/F.framework/Versions/B/Resources/Info.plist" atomically:NO];
    TEXT([NSBundle bundleWithPath:@"/tmp/F.framework"].bundleIdentifier, "test.f");
}

int main(void) {
    @autoreleasepool {
        manager(NSFileManager.defaultManager);
        transfers();
        bundles(NSFileManager.defaultManager);
        [NSFileHandle.fileHandleWithStandardOutput writeData:bytes("done\n")];
    }
}
