// NSJSONSerialization's numbers, leniencies, order of keys and errors.
#import "text_check.h"

static NSError *error;

static id parsed(const char *text) {
    NSError *found = nil;
    id object = [NSJSONSerialization JSONObjectWithData:[NSData dataWithBytes:text length:strlen(text)] options:0 error:&found];
    error = found;
    return object;
}

static NSString *written(id object, NSUInteger options) {
    NSData *data = [NSJSONSerialization dataWithJSONObject:object options:options error:NULL];
    return [[NSString alloc] initWithData:data encoding:NSUTF8StringEncoding];
}

static void numbers(void) {
    CHECK_TEXT(written(@[ [NSDecimalNumber decimalNumberWithString:@"19.99"], @19.99, @0.1f, @YES, @-7 ], 0),
        "[19.99,19.989999999999998,0.10000000149011612,true,-7]");
    CHECK(![NSJSONSerialization isValidJSONObject:@[ NSDecimalNumber.notANumber ]]);
    const char *exact = "[-9223372036854775809,18446744073709551616,1.23456789012345678,18446744073709551615]";
    CHECK_TEXT(written(parsed(exact), 0), exact);
    CHECK([parsed(exact)[2] isKindOfClass:NSDecimalNumber.class]);
    for (NSNumber *number in parsed("[1.2345678901234567,0.10000000000000001,1E2,1.234567890123456789e300]"))
        CHECK(![number isKindOfClass:NSDecimalNumber.class] && *number.objCType == 'd');
}

static void texts(void) {
    CHECK([parsed("[1,2,]") count] == 2 && [parsed("{\"a\":[ ],\r\n}") count] == 1);
    CHECK_TEXT(parsed("[\"\\ud83d\\ude00\\u00E9\\/\\t\"]")[0], "😀é/\t");
    NSArray *keys = [@"item10 C a_b ab item2 b á a a1 B" componentsSeparatedByString:@" "];
    NSMutableDictionary *object = [NSMutableDictionary dictionary];
    for (NSString *key in keys) object[key] = @0;
    CHECK_TEXT(written(object, NSJSONWritingSortedKeys),
        "{\"a\":0,\"á\":0,\"a_b\":0,\"a1\":0,\"ab\":0,\"b\":0,\"B\":0,\"C\":0,\"item2\":0,\"item10\":0}");
}

static void errors(void) {
    const char *bad[] = {"", " ", "<html>", "[", "[1", "[1] x", "[1 2]", "[,]", "[1,,]", "{a:1}", "{\"a\" 1}",
        "{\"a\":1;", "{\"a\":}", "[trux]", "[nu", "[\"a", "[\"\\", "[\"\t\"]", "[\"\\x\"]", "[\"\\u12g4\"]",
        "[\"\\ud83d\"]", "[\"\\ude00\"]", "[\"\xff\"]", "[01]", "[-]", "[1.]", "[1e]", "[1e+]", "[1e999]", "[\n 1,\n ?]"};
    for (int index = 0; index < sizeof bad / sizeof *bad; index++) {
        CHECK(!parsed(bad[index]) && error.code == 3840);
        NSDictionary *info = error.userInfo;
        printf("%d: %s (%d)\n", index, [info[@"NSDebugDescription"] UTF8String], [info[@"NSJSONSerializationErrorIndex"] intValue]);
    }
}

int main(void) {
    @autoreleasepool { numbers(), texts(), errors(); }
}
