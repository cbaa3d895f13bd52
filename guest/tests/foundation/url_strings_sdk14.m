// From macOS 14's SDK on, URLWithString: encodes each part that is not valid.
// cc: -- -target arm64-apple-macos14
#import "text_check.h"

#define CHECK_URL(text, expected) CHECK_TEXT([NSURL URLWithString:@text].absoluteString, expected)

int main(void) {
    @autoreleasepool {
        CHECK_URL("https://example.com/a b", "https://example.com/a%20b");
        CHECK_URL("https://example.com/a%20b?q=é#a#b", "https://example.com/a%20b?q=%C3%A9#a%23b");
        // The escapes that an invalid part has are escaped again.
        CHECK_URL("https://example.com/100%?a[]=%20", "https://example.com/100%25?a%5B%5D=%2520");
        CHECK_URL("ftp://me@home:p w@[::1]:21/|", "ftp://me%40home:p%20w@[::1]:21/%7C");
        CHECK_URL("https://Bücher.example/", "https://xn--bcher-kva.example/");
        CHECK_URL("http://例え.テスト", "http://xn--r8jz45g.xn--zckzah");
        CHECK_URL("tel://1 2", "tel://1%202");
        CHECK_URL("two words", "two%20words");
        for (NSString *text in @[ @"https://a b/", @"https://a:port/", @"ht tp://a/", @" https://a/", @"http://[::1/" ])
            CHECK(![NSURL URLWithString:text]);
        NSURL *base = [NSURL URLWithString:@"https://example.com/x/"];
        CHECK_TEXT([NSURL URLWithString:@"a b" relativeToURL:base].absoluteString, "https://example.com/x/a%20b");
        CHECK_TEXT([NSURLComponents componentsWithString:@"https://example.com/a b"].path, "/a b");
        for (NSString *text in @[ @"https://a/b c", @"https://a/?b[]", @"https://ü/" ])
            CHECK(![NSURL URLWithString:text encodingInvalidCharacters:NO]);
        CHECK([NSURL URLWithString:@"https://a/b%20c" encodingInvalidCharacters:NO]);
    }
}
