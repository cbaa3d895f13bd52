// Before macOS 14's SDK, URLWithString: refuses what is not valid, but for brackets.
// cc: -- -target arm64-apple-macos13
#import "text_check.h"

int main(void) {
    @autoreleasepool {
        CHECK(![NSURL URLWithString:@"https://example.com/a b"] && ![NSURLComponents componentsWithString:@"https://a/é"]);
        CHECK_TEXT([NSURL URLWithString:@"https://a/?b[]=%20"].absoluteString, "https://a/?b%5B%5D=%20");
        CHECK_TEXT([NSURL URLWithString:@"https://a/b c" encodingInvalidCharacters:YES].absoluteString, "https://a/b%20c");
    }
}
