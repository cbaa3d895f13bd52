// An atomic write replaces a file, the forms of a name are one name, and /tmp is a link. Mounted files have real dates.
// run: --mount $OUT:/tmp/out:rw
#include <sys/stat.h>
#include <unistd.h>
#include "text_check.h"

static NSString *contents(NSString *path) { return [NSString stringWithContentsOfFile:path encoding:NSUTF8StringEncoding error:NULL]; }
static BOOL save(NSString *text, NSString *path, BOOL atomically) {
    return [text writeToFile:path atomically:atomically encoding:NSUTF8StringEncoding error:NULL];
}

int main(void) {
    @autoreleasepool {
        NSFileManager *files = NSFileManager.defaultManager;
        struct stat before, after;
        CHECK(save(@"old", @"/tmp/note", YES) && !chmod("/tmp/note", 0600) && !stat("/tmp/note", &before));
        NSFileHandle *handle = [NSFileHandle fileHandleForReadingAtPath:@"/tmp/note"];
        CHECK(save(@"OLD", @"/tmp/note", NO) && save(@"new", @"/tmp/note", YES) && !stat("/tmp/note", &after));
        CHECK_BYTES([handle readDataToEndOfFile], "4f4c44");
        CHECK(after.st_ino != before.st_ino && after.st_mode == before.st_mode);
        CHECK(!mkdir("/tmp/folder", 0755) && !save(@"x", @"/tmp/folder", YES) && !save(@"x", @"/tmp/none/note", YES));
        CHECK(save(@"x", @"/tmp/folder/a", NO) && !chmod("/tmp/folder", 0555));
        CHECK(!save(@"y", @"/tmp/folder/a", YES) && save(@"z", @"/tmp/folder/a", NO));
        CHECK_PARTS([files contentsOfDirectoryAtPath:@"/tmp" error:NULL], "folder|note|out");

        CHECK(!mkdir("/tmp/caf\u00e9", 0755) && mkdir("/tmp/cafe\u0301", 0755) == -1);
        CHECK(save(@"one", @"/tmp/cafe\u0301/n\u0303", NO) && save(@"two", @"/tmp/caf\u00e9/\u00f1", YES));
        CHECK_TEXT(contents(@"/tmp/caf\u00e9/n\u0303"), "two");
        CHECK_PARTS([files contentsOfDirectoryAtPath:@"/tmp/caf\u00e9" error:NULL], "n\u0303");

        CHECK_TEXT(contents(@"/private/tmp/note"), "new");
        CHECK_STRING(realpath("/tmp/note", NULL), "/private/tmp/note");
        CHECK_TEXT(@"/private/tmp/note".stringByStandardizingPath, "/tmp/note");
        CHECK_TEXT(@"/tmp/note".stringByResolvingSymlinksInPath, "/tmp/note");
        CHECK_TEXT([NSURL fileURLWithPath:@"/tmp/note"].URLByResolvingSymlinksInPath.path, "/tmp/note");
        CHECK(unlink("/tmp") == -1);

        NSString *mounted = @"/tmp/out/caf\u00e9";
        NSDate *date = [NSDate dateWithTimeIntervalSince1970:1e9];
        CHECK(save(@"old", mounted, YES) && [files setAttributes:@{NSFileModificationDate : date} ofItemAtPath:mounted error:NULL]);
        CHECK(!stat("/private/tmp/out/cafe\u0301", &after) && after.st_mtime == 1000000000);
        handle = [NSFileHandle fileHandleForReadingAtPath:mounted];
        CHECK(save(@"new", mounted, YES));
        CHECK_BYTES([handle readDataToEndOfFile], "6f6c64");
    }
}
