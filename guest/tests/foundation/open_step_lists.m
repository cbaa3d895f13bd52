// OpenStep property lists and strings files, as CFOldStylePList.c reads them.
#import "text_check.h"

static NSError *error;
static NSPropertyListFormat format;

static id parsed(NSString *text) {
    NSError *found = nil;
    id list = [NSPropertyListSerialization propertyListWithData:[text dataUsingEncoding:NSUTF8StringEncoding] options:0 format:&format error:&found];
    error = found;
    return list;
}

static void values(void) {
    CHECK_BYTES(parsed(@"{ key = <0aFF 10\n20>; }")[@"key"], "0aff1020");
    CHECK_BYTES(parsed(@"<0aff>"), "0aff");
    CHECK(format == NSPropertyListOpenStepFormat && [parsed(@"<>") length] == 0);
    CHECK_PARTS(parsed(@"(007, -0, 1.50, $a/b:c, 'it\"s', \"\", /* no */ x, // no\r y,)"), "007|-0|1.50|$a/b:c|it\"s||x|y");
    CHECK_TEXT(parsed(@"\"\\101\\0618\\200\\341\\375\\U00e9\\Ud83d\\Ude00\\U41z\\u\\t\\\\é\""), "A18\u00a0Æÿé😀Azu\t\\é");
    CHECK_TEXT(parsed(@"a"), "a");
    CHECK([parsed(@"a = 1; \"b\"; a = (2);") isEqual:(@{@"a" : @[ @"2" ], @"b" : @"b"})]);
    CHECK([parsed(@" /* nothing */\n") isEqual:@{}] && [parsed(@"\n") isEqual:@{}]);
    CHECK_PARTS([parsed(@"{ name = 1; age = 1; id = 1; token = 1; }") allKeys], "age|id|name|token");
}

static void errors(void) {
    NSString *deep = [@"" stringByPaddingToLength:100000 withString:@"(" startingAtIndex:0];
    for (NSString *text in @[ @"{ a = 1 }", @"{ a = 1;\r\n b }", @"{ a = 1;", @"{ a = ; }", @"{ a =", @"(a b)", @"(a",
             @"{a=<0af>;}", @"{a=<0g>;}", @"{a=<zz>;}", @"{a=<0a", @"\n\"a\nb", @"\"a\\", @"()\n()", @"a = +1;", deep ]) {
        CHECK(!parsed(text) && error.code == 3840);
        NSError *inner = error.userInfo[@"kCFPropertyListOldStyleParsingError"];
        printf("%s: %s\n", [error.userInfo[@"NSDebugDescription"] UTF8String], [inner.userInfo[@"NSDebugDescription"] UTF8String]);
    }
}

int main(void) {
    @autoreleasepool { values(), errors(); }
}
