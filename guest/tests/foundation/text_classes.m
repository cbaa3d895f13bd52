// Data, character sets, scanners, regular expressions, attributed strings, UUIDs and their C functions.
#include "text_check.h"

static NSData *base64(NSString *text, NSDataBase64DecodingOptions options) {
    return [[NSData alloc] initWithBase64EncodedString:text options:options];
}

static void data(void) {
    NSMutableData *bytes = [NSMutableData dataWithLength:2];
    [bytes appendBytes:"\1\2\3" length:3];
    [bytes appendData:bytes];
    [bytes replaceBytesInRange:NSMakeRange(0, 2) withBytes:"\xff" length:1];
    CHECK_TEXT(bytes.description, "{length = 9, bytes = 0xff0102030000010203}");
    CHECK_RANGE([bytes rangeOfData:[NSData dataWithBytes:"\1\2" length:2] options:NSDataSearchBackwards range:WHOLE(bytes)], 6, 2);
    NSData *copy = [bytes copy];
    bytes.length = 1;
    bytes.length = 49;
    CHECK_TEXT(bytes.description, "{length = 49, bytes = 0xff000000 00000000 00000000 00000000 ... 00000000 00000000 }");
    CHECK_BYTES([copy subdataWithRange:NSMakeRange(1, 2)], "0102");
    CHECK([[bytes base64EncodedStringWithOptions:NSDataBase64Encoding64CharacterLineLength] hasSuffix:@"A\r\nAA=="]);
    CHECK_BYTES(base64(@"aG\nk=", NSDataBase64DecodingIgnoreUnknownCharacters), "6869");
    CHECK(!base64(@"aG\nk=", 0) && !base64(@"aGk", 0) && [base64(@"", 0) isEqual:[NSData data]]);
    __block NSUInteger returned = 0;
    @autoreleasepool {
        static char lent[3];
        NSData *borrower = [[NSData alloc] initWithBytesNoCopy:lent length:3 deallocator:^(void *start, NSUInteger length) { returned = length; }];
        CHECK(borrower.bytes == lent);
    }
    CHECK(returned == 3);
}

static void sets_and_scanners(void) {
    NSMutableCharacterSet *set = [NSMutableCharacterSet decimalDigitCharacterSet];
    [set addCharactersInString:@"😀"];
    [set removeCharactersInRange:NSMakeRange('0', 5)];
    CHECK([set characterIsMember:'5'] && [set.invertedSet characterIsMember:'4'] && [set longCharacterIsMember:0x1f600]);
    CHECK([[NSCharacterSet characterSetWithBitmapRepresentation:set.bitmapRepresentation] isEqual:set]);
    CHECK([NSCharacterSet.decimalDigitCharacterSet characterIsMember:'0'] && [NSCharacterSet.newlineCharacterSet characterIsMember:0x85]);
    CHECK([NSCharacterSet.alphanumericCharacterSet isSupersetOfSet:NSCharacterSet.letterCharacterSet]);
    CHECK([NSCharacterSet.URLHostAllowedCharacterSet characterIsMember:'['] && ![NSCharacterSet.URLPathAllowedCharacterSet characterIsMember:'?']);

    NSScanner *scanner = [NSScanner scannerWithString:@" Key = -12 0xfF 2.5e1; tail "];
    NSString *word;
    int number;
    unsigned hex;
    double real;
    CHECK(![scanner scanInt:&number] && scanner.scanLocation == 0 && [scanner scanString:@"key" intoString:&word]);
    CHECK_TEXT(word, "Key");
    CHECK([scanner scanUpToCharactersFromSet:[NSCharacterSet characterSetWithCharactersInString:@"-"] intoString:NULL]);
    CHECK([scanner scanInt:&number] && [scanner scanHexInt:&hex] && [scanner scanDouble:&real] && number == -12 && hex == 255 && real == 25);
    CHECK(![scanner scanUpToString:@";" intoString:NULL] && [scanner scanUpToString:@"l" intoString:&word] && !scanner.atEnd);
    CHECK_TEXT(word, "; tai");
    CHECK([scanner scanCharactersFromSet:NSCharacterSet.letterCharacterSet intoString:NULL] && scanner.atEnd);
}

static NSRegularExpression *regex(NSString *pattern, NSRegularExpressionOptions options) {
    return [NSRegularExpression regularExpressionWithPattern:pattern options:options error:NULL];
}

static NSString *marked(NSString *pattern, NSRegularExpressionOptions options, NSString *text) {
    return [regex(pattern, options) stringByReplacingMatchesInString:text options:0 range:WHOLE(text) withTemplate:@"<$0>"];
}

static void expressions(void) {
    NSTextCheckingResult *match = [regex(@"(?<n>\\d+)(x)?", 0) firstMatchInString:@"😀 42" options:0 range:NSMakeRange(0, 5)];
    CHECK_RANGE([match rangeWithName:@"n"], 3, 2);
    CHECK(match.numberOfRanges == 3 && [match rangeAtIndex:2].location == NSNotFound);
    CHECK_TEXT(marked(@"a*", 0, @"baa"), "<>b<aa><>");
    CHECK_TEXT(marked(@"a$", 0, @"a\na\n"), "a\n<a>\n");
    CHECK_TEXT(marked(@"^.$", NSRegularExpressionAnchorsMatchLines, @"a\r\nb"), "<a>\r\n<b>");
    CHECK_TEXT(marked(@"(?<=a{1,2})(b)\\1(?!c)", NSRegularExpressionCaseInsensitive, @"ABb abbc"), "A<Bb> abbc");
    CHECK_TEXT(marked(@"(?xs) \\Q.*\\E \\h . # $[", 0, @".* \n"), "<.* \n>");
    CHECK_TEXT(marked(@"[[:alpha:]&&[^a]]++|\\uD83D\\uDE00|\\<", 0, @"aéb😀<"), "a<éb><😀><<>");
    CHECK_TEXT(marked(@"a.", NSRegularExpressionIgnoreMetacharacters, @"aba."), "ab<a.>");
    CHECK_TEXT([@"a=b" stringByReplacingOccurrencesOfString:@"(.)=(.)" withString:@"$2\\$$10" options:NSRegularExpressionSearch range:NSMakeRange(0, 3)], "b$a0");
    NSRange middle = NSMakeRange(1, 1);
    CHECK([regex(@"^b$", 0) numberOfMatchesInString:@"abc" options:0 range:middle] == 1);
    CHECK([regex(@"^b|b$", 0) numberOfMatchesInString:@"abc" options:NSMatchingWithoutAnchoringBounds range:middle] == 0);
    CHECK([regex(@"b(?=c)", 0) numberOfMatchesInString:@"abc" options:NSMatchingWithTransparentBounds range:middle] == 1);
    CHECK([regex(@"a", 0) matchesInString:@"aaba" options:NSMatchingAnchored range:NSMakeRange(0, 4)].count == 2);
    NSError *error;
    CHECK(![NSRegularExpression regularExpressionWithPattern:@"(" options:0 error:&error] && error.code == 2048);
}

static NSArray *runs(NSAttributedString *text) {
    NSMutableArray *found = [NSMutableArray array];
    [text enumerateAttribute:@"k" inRange:WHOLE(text) options:0 usingBlock:^(id value, NSRange range, BOOL *stop) {
        [found addObject:[NSString stringWithFormat:@"%@=%@", [text.string substringWithRange:range], value ?: @""]];
    }];
    return found;
}

static void attributed(void) {
    NSMutableAttributedString *text = [[NSMutableAttributedString alloc] initWithString:@"abcdef"];
    [text addAttribute:@"k" value:@1 range:NSMakeRange(1, 3)];
    [text addAttribute:@"other" value:@2 range:NSMakeRange(2, 3)];
    CHECK_PARTS(runs(text), "a=|bcd=1|ef=");
    [text.mutableString insertString:@"XY" atIndex:4];
    [text deleteCharactersInRange:NSMakeRange(0, 2)];
    [text appendAttributedString:[[NSAttributedString alloc] initWithString:@"g" attributes:@{@"k" : @3}]];
    CHECK_PARTS(runs(text), "cdXY=1|ef=|g=3");
    CHECK_PARTS(runs([text attributedSubstringFromRange:NSMakeRange(3, 2)]), "Y=1|e=");
    NSAttributedString *copy = [text copy];
    CHECK([copy isEqual:text]);
    [text removeAttribute:@"k" range:WHOLE(text)];
    NSRange range;
    CHECK([text attributesAtIndex:0 effectiveRange:&range].count == 1 && range.length == 5 && ![copy isEqual:text]);
}

static void uuids(void) {
    NSUUID *random = [NSUUID UUID];
    CHECK([random.UUIDString characterAtIndex:14] == '4' && ![random isEqual:[NSUUID UUID]]);
    CHECK([[[NSUUID alloc] initWithUUIDString:random.UUIDString.lowercaseString] isEqual:random]);
    CHECK(![[NSUUID alloc] initWithUUIDString:[random.UUIDString stringByReplacingOccurrencesOfString:@"-" withString:@""]]);
    CHECK_TEXT([[NSUUID alloc] initWithUUIDBytes:(const unsigned char *)"0123456789:;<=>?"].UUIDString, "30313233-3435-3637-3839-3A3B3C3D3E3F");
}

static void core_foundation(void) {
    CFMutableStringRef text = CFStringCreateMutableCopy(NULL, 0, CFSTR(" café"));
    CFStringAppendFormat(text, NULL, CFSTR(" %d"), 7);
    CFStringTrimWhitespace(text);
    UInt8 bytes[8];
    CFIndex used;
    CHECK(CFStringGetBytes(text, CFRangeMake(0, 6), kCFStringEncodingASCII, '_', false, bytes, 5, &used) == 5);
    CHECK(used == 5 && memcmp(bytes, "caf_ ", 5) == 0 && CFStringFind(text, CFSTR("x"), 0).location == kCFNotFound);
    CHECK(CFStringCompare(text, CFSTR("cafe\u0301 7"), 0) == 1 && CFStringCompare(text, CFSTR("cafe\u0301 7"), kCFCompareNonliteral) == 0);
    CHECK(CFStringTransform(text, NULL, kCFStringTransformStripDiacritics, false));
    CHECK_PARTS((NSArray *)CFBridgingRelease(CFStringCreateArrayBySeparatingStrings(NULL, text, CFSTR(" "))), "cafe|7");
    CFRelease(text);
    CHECK(CFStringConvertEncodingToNSStringEncoding(CFStringConvertIANACharSetNameToEncoding(CFSTR("UTF-8"))) == NSUTF8StringEncoding);

    CFDataRef borrowed = CFDataCreateWithBytesNoCopy(NULL, bytes, 3, kCFAllocatorNull);
    CFMutableDataRef data = CFDataCreateMutableCopy(NULL, 0, borrowed);
    CHECK(CFDataGetBytePtr(borrowed) == bytes);
    CFRelease(borrowed);
    CFDataDeleteBytes(data, CFRangeMake(1, 1));
    CHECK_BYTES(CFBridgingRelease(data), "6366");

    CHECK(CFCharacterSetIsCharacterMember(CFCharacterSetGetPredefined(kCFCharacterSetDecomposable), 0xe9));
    CFUUIDRef uuid = CFUUIDCreateFromUUIDBytes(NULL, (CFUUIDBytes){.byte0 = 0xab, .byte15 = 1});
    CHECK_TEXT(CFBridgingRelease(CFUUIDCreateString(NULL, uuid)), "AB000000-0000-0000-0000-000000000001");
    CHECK(CFUUIDGetUUIDBytes(uuid).byte15 == 1);
    CFRelease(uuid);
}

int main(void) {
    @autoreleasepool {
        data();
        sets_and_scanners();
        expressions();
        attributed();
        uuids();
        core_foundation();
    }
}
