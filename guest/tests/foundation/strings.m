// NSString: encodings, comparing, searching, deriving, segments, numbers, paths and subclasses.
#include "text_check.h"

@interface Alphabet : NSString
@end
@implementation Alphabet
- (NSUInteger)length { return 26; }
- (unichar)characterAtIndex:(NSUInteger)index { return 'a' + index; }
@end

static NSString *decode(const char *bytes, NSUInteger length, NSStringEncoding encoding) {
    return [[NSString alloc] initWithBytes:bytes length:length encoding:encoding];
}

static void encodings(void) {
    CHECK_BYTES([@"é😀" dataUsingEncoding:NSUTF16StringEncoding], "fffee900 3dd800de");
    CHECK_BYTES([@"😀" dataUsingEncoding:NSUTF32BigEndianStringEncoding], "0001f600");
    CHECK_BYTES([@"é€" dataUsingEncoding:NSWindowsCP1252StringEncoding], "e980");
    CHECK_BYTES([@"é" dataUsingEncoding:NSMacOSRomanStringEncoding], "8e");
    CHECK_BYTES([@"é€" dataUsingEncoding:NSASCIIStringEncoding allowLossyConversion:YES], "653f");
    CHECK(![@"€" dataUsingEncoding:NSISOLatin1StringEncoding] && ![@"é" cStringUsingEncoding:NSASCIIStringEncoding]);
    CHECK_TEXT(decode("\0a", 2, NSUTF16StringEncoding), "a");
    CHECK_TEXT(decode("\xff\xfez\0", 4, NSUTF16StringEncoding), "z");
    CHECK_TEXT(decode("\xef\xbb\xbfz", 4, NSUTF8StringEncoding), "z");
    CHECK(!decode("\xc3", 1, NSUTF8StringEncoding) && ![@"😀" substringToIndex:1].UTF8String);
    char buffer[4];
    CHECK([@"abc" getCString:buffer maxLength:4 encoding:4] && ![@"abcd" getCString:buffer maxLength:4 encoding:4]);
    NSUInteger used;
    NSRange rest;
    CHECK([@"aéé" getBytes:buffer maxLength:4 usedLength:&used encoding:4 options:0 range:NSMakeRange(0, 3) remainingRange:&rest]);
    CHECK(used == 3 && rest.location == 2 && rest.length == 1);
    CHECK_STRING(@"é".fileSystemRepresentation, "e\u0301");
}

static void comparing(void) {
    CHECK([@"é" compare:@"e\u0301"] == 0 && [@"é" compare:@"e\u0301" options:NSLiteralSearch] == 1);
    CHECK([@"B" compare:@"a"] == -1 && [@"B" localizedCompare:@"a"] == 1 && [@"a" localizedCompare:@"A"] == -1);
    CHECK([@"Straße" caseInsensitiveCompare:@"STRASSE"] == 0 && [@"é" localizedCompare:@"f"] == -1);
    CHECK([@"a9" compare:@"a10" options:NSNumericSearch] == -1 && [@"a9" compare:@"a10"] == 1);
    CHECK([@"File 2" localizedStandardCompare:@"file 10"] == -1);
    CHECK([@"Ａé" compare:@"Ae" options:NSWidthInsensitiveSearch | NSDiacriticInsensitiveSearch] == 0);
    CHECK([@"abc" hasPrefix:@"ab"] && [@"abc" hasSuffix:@"bc"] && ![@"abc" hasPrefix:@""] && ![@"a" hasSuffix:@"aa"]);
    CHECK_TEXT([@"Hello" commonPrefixWithString:@"help" options:NSCaseInsensitiveSearch], "Hel");
}

static void searching(void) {
    CHECK_RANGE([@"abcabc" rangeOfString:@"bc" options:NSBackwardsSearch], 4, 2);
    CHECK_RANGE([@"cafe\u0301" rangeOfString:@"é"], 3, 2);
    CHECK(![@"cafe\u0301" containsString:@"e"] && ![@"a" containsString:@""] && [@"CAFÉ" localizedStandardContainsString:@"cafe"]);
    CHECK([@"abc" rangeOfString:@"b" options:NSAnchoredSearch].location == NSNotFound);
    NSString *haystack = [[@"" stringByPaddingToLength:127 withString:@"x" startingAtIndex:0] stringByAppendingString:@"😀y"];
    CHECK_RANGE([haystack rangeOfString:@"😀y"], 127, 3);
    CHECK_RANGE([haystack rangeOfCharacterFromSet:NSCharacterSet.symbolCharacterSet], 127, 2);
    CHECK_TEXT([@"aaa" stringByReplacingOccurrencesOfString:@"aa" withString:@"b"], "ba");
    NSMutableString *text = [@"xaAay" mutableCopy];
    CHECK([text replaceOccurrencesOfString:@"aa" withString:@"-" options:NSBackwardsSearch | NSCaseInsensitiveSearch range:WHOLE(text)] == 1);
    CHECK_TEXT(text, "xa-y");
    CHECK_PARTS([@",a,,b" componentsSeparatedByString:@","], "|a||b");
    CHECK_PARTS([@"a b\n" componentsSeparatedByCharactersInSet:NSCharacterSet.whitespaceAndNewlineCharacterSet], "a|b|");
    CHECK_TEXT([@"\t a b\n " stringByTrimmingCharactersInSet:NSCharacterSet.whitespaceCharacterSet], "a b\n");
}

static void deriving(void) {
    CHECK_TEXT(@"straße".uppercaseString, "STRASSE");
    CHECK_TEXT(@"it's hELLO-wORLD".capitalizedString, "It's Hello-World");
    CHECK_TEXT(@"e\u0301ﬁ".precomposedStringWithCompatibilityMapping, "éfi");
    CHECK_TEXT([@"abc" stringByPaddingToLength:6 withString:@". " startingAtIndex:1], "abc . ");
    CHECK_TEXT([@"abc" stringByReplacingCharactersInRange:NSMakeRange(1, 1) withString:@"--"], "a--c");
    CHECK_TEXT([@"a é&#" stringByAddingPercentEncodingWithAllowedCharacters:NSCharacterSet.URLQueryAllowedCharacterSet], "a%20%C3%A9&%23");
    CHECK_TEXT(@"%c3%A9+".stringByRemovingPercentEncoding, "é+");
    CHECK(!@"%4".stringByRemovingPercentEncoding && !@"%ff".stringByRemovingPercentEncoding);
    CHECK(@" -12x".intValue == -12 && @"99999999999".intValue == INT_MAX && @"x".integerValue == 0);
    CHECK(@"1.5e2e".doubleValue == 150 && @".5".floatValue == 0.5f && @"inf".doubleValue == 0);
    CHECK(@" yes".boolValue && @"-007".boolValue && !@"0.5".boolValue && !@"NO".boolValue);
}

static NSArray *segments(NSString *text, NSStringEnumerationOptions options) {
    NSMutableArray *parts = [NSMutableArray array];
    [text enumerateSubstringsInRange:WHOLE(text) options:options usingBlock:^(NSString *part, NSRange range, NSRange enclosing, BOOL *stop) {
        [parts addObject:part];
        *stop = [part isEqual:@"stop"];
    }];
    return parts;
}

static void segmenting(void) {
    CHECK_PARTS(segments(@"a\r\n\nb\u2028c\n", NSStringEnumerationByLines), "a||b|c");
    CHECK_PARTS(segments(@"no, stop. Don't go!", NSStringEnumerationByWords | NSStringEnumerationReverse), "go|Don't|stop");
    CHECK_PARTS(segments(@"e\u0301🇫🇷👍🏽", NSStringEnumerationByComposedCharacterSequences), "e\u0301|🇫🇷|👍🏽");
    CHECK_RANGE([@"ab\r\ncd" lineRangeForRange:NSMakeRange(3, 0)], 0, 4);
    CHECK_RANGE([@"ab\r\ncd" lineRangeForRange:NSMakeRange(4, 1)], 4, 2);
    CHECK_RANGE([@"a🇫🇷🇩🇪" rangeOfComposedCharacterSequenceAtIndex:6], 5, 4);
}

static void paths(void) {
    CHECK_PARTS(@"/tmp//a/".pathComponents, "/|tmp|a|/");
    CHECK_PARTS((@[ @"/".lastPathComponent, @"a///".lastPathComponent, @"/a.b.c/".pathExtension, @".rc".pathExtension ]), "/|a|c|");
    CHECK_PARTS((@[ @"/a".stringByDeletingLastPathComponent, @"a".stringByDeletingLastPathComponent, @"a.b/".stringByDeletingPathExtension ]), "/||a");
    CHECK_PARTS((@[ [@"/" stringByAppendingPathComponent:@"/a/"], [@"" stringByAppendingPathComponent:@"a"], [@"a/" stringByAppendingPathExtension:@"b"] ]), "/a|a|a.b");
    CHECK_TEXT(@"/a/./b//../c/".stringByStandardizingPath, "/a/c");
    CHECK_TEXT(@"~/a".stringByExpandingTildeInPath.stringByAbbreviatingWithTildeInPath, "~/a");
    CHECK([@"~".stringByExpandingTildeInPath hasPrefix:@"/Users/"]);
}

int main(void) {
    @autoreleasepool {
        encodings();
        comparing();
        searching();
        deriving();
        segmenting();
        paths();
        Alphabet *letters = [Alphabet new];
        CHECK_TEXT([letters substringFromIndex:23].uppercaseString, "XYZ");
        CHECK([@"abcdefghijklmnopqrstuvwxyz" isEqual:letters] && [[letters copy] hash] == letters.hash);
    }
}
