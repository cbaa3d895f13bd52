// Searches of a long string agree with those of a fresh copy of the range, through edits, cut surrogate pairs and reused addresses.
#import <Foundation/Foundation.h>
#include "check.h"

static unsigned below(NSUInteger limit) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (state >> 33) % limit;
}

static NSString *scraps(int count) {
    static const unichar units[] = {'a', 'a', 'b', ' ', '1', '\n', 0xe9, 0x4e2d, 0xfffd, 0xd83d, 0xde42};
    NSMutableString *text = [NSMutableString string];
    while (count--) [text appendString:below(6) ? [NSString stringWithCharacters:&units[below(11)] length:1] : @"🙂"];
    return text;
}

static void checkSearch(NSRegularExpression *regex, NSString *text) {
    NSUInteger start = below(text.length / 3);
    NSRange range = NSMakeRange(start, text.length - start - below(text.length / 3));
    NSString *part = [text substringWithRange:range];
    NSArray<NSTextCheckingResult *> *found = [regex matchesInString:text options:0 range:range];
    NSArray<NSTextCheckingResult *> *expected = [regex matchesInString:part options:0 range:NSMakeRange(0, part.length)];
    CHECK(found.count == expected.count && found.count > 0);
    for (NSUInteger i = 0; i < found.count; i++)
        CHECK(found[i].range.location == start + expected[i].range.location && found[i].range.length == expected[i].range.length);
}

int main(void) {
    NSRegularExpression *regex = [NSRegularExpression regularExpressionWithPattern:@"^.|(?<=a)🙂+|b\\ufffd|.$" options:8 error:NULL];
    NSMutableString *text = [scraps(400) mutableCopy];
    for (int round = 0; round < 300; round++) @autoreleasepool {
        checkSearch(regex, text);
        [text replaceCharactersInRange:NSMakeRange(below(text.length - 3), below(4)) withString:scraps(below(4))];
    }

    // Enough strings of one length that later ones lie where earlier ones did.
    NSRegularExpression *mark = [NSRegularExpression regularExpressionWithPattern:@"x" options:0 error:NULL];
    for (int round = 0; round < 3000; round++) @autoreleasepool {
        char bytes[201] = {0};
        memset(bytes, '.', 200);
        bytes[round % 199] = 'x';
        CHECK([mark rangeOfFirstMatchInString:@(bytes) options:0 range:NSMakeRange(0, 200)].location == round % 199);
    }

    // An enumeration goes on in the text as it was.
    NSMutableString *marks = [[@"" stringByPaddingToLength:200 withString:@"x." startingAtIndex:0] mutableCopy];
    __block int seen = 0;
    [mark enumerateMatchesInString:marks options:0 range:NSMakeRange(0, 200) usingBlock:^(NSTextCheckingResult *match, NSMatchingFlags flags, BOOL *stop) {
        [marks replaceCharactersInRange:NSMakeRange(198 - 2 * seen++, 1) withString:@"é"];
    }];
    CHECK(seen == 100 && [mark numberOfMatchesInString:marks options:0 range:NSMakeRange(0, 200)] == 0);

    // Long strings are compared from their starts, wherever the first difference lies.
    for (int length = 120; length < 1100; length += length == 135 ? 880 : 1) {
        NSString *start = [@"" stringByPaddingToLength:length withString:@"a" startingAtIndex:0];
        NSString *composed = [NSString stringWithFormat:@"%@é9 %@", start, start];
        CHECK([composed compare:[NSString stringWithFormat:@"%@e\u03019 %@", start, start]] == NSOrderedSame);
        CHECK([composed compare:[NSString stringWithFormat:@"%@é10%@", start, start] options:NSNumericSearch] == NSOrderedAscending);
        CHECK([composed compare:start] == NSOrderedDescending);
    }
    puts("ok");
}
