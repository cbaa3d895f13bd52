// Everyday Foundation: strings, formats, dictionaries, arrays, numbers and JSON. A round handles 20 records.
#import <Foundation/Foundation.h>

enum { RECORDS = 20 };

static NSDictionary *makeRecord(int number) {
    NSString *name = [NSString stringWithFormat:@"customer %d of %@", number, @"the northern branch"];
    NSString *path = [[@"/accounts/open" stringByAppendingString:@"/"] stringByAppendingString:@(number).stringValue];
    NSMutableDictionary *record = [NSMutableDictionary dictionary];
    record[@"identifier"] = @(number * 7919 % 1000);
    record[@"name"] = name;
    record[@"path"] = path;
    record[@"balance"] = @(number * 1.25);
    record[@"active"] = @(number % 3 == 0);
    record[@"tags"] = @[ @"retail", name.uppercaseString, [name substringFromIndex:9] ];
    return [record copy];
}

static NSUInteger summarize(NSArray<NSDictionary *> *records) {
    NSUInteger sum = 0;
    NSMutableString *report = [NSMutableString string];
    NSMutableSet *words = [NSMutableSet set];
    for (NSDictionary *record in records) {
        NSString *name = record[@"name"];
        sum += [record[@"identifier"] integerValue] + [record[@"active"] boolValue] + [record[@"tags"] count];
        sum += [name hasPrefix:@"customer 1"] + [name isEqualToString:record[@"path"]];
        sum += [name rangeOfString:@"northern"].location + strlen(name.UTF8String);
        [words addObjectsFromArray:[name componentsSeparatedByString:@" "]];
        NSString *key = [record[@"path"] stringByReplacingOccurrencesOfString:@"/" withString:@"."];
        [report appendFormat:@"%@: %.2f\n", key, [record[@"balance"] doubleValue]];
    }
    return sum + report.length + [words.allObjects componentsJoinedByString:@","].length;
}

static NSUInteger doRound(void) {
    NSMutableArray *records = [NSMutableArray array];
    for (int number = 0; number < RECORDS; number++) [records addObject:makeRecord(number)];
    NSData *json = [NSJSONSerialization dataWithJSONObject:@{@"records" : records} options:0 error:NULL];
    NSArray *parsed = [NSJSONSerialization JSONObjectWithData:json options:0 error:NULL][@"records"];
    NSArray *sorted = [parsed sortedArrayUsingComparator:^(NSDictionary *first, NSDictionary *second) {
        return [first[@"identifier"] compare:second[@"identifier"]];
    }];
    return json.length + [parsed isEqualToArray:records] + summarize(sorted);
}

int main(int argc, char **argv) {
    NSUInteger first = 0;
    for (int round = atoi(argv[1]); round > 0; round--) {
        @autoreleasepool {
            NSUInteger result = doRound();
            if (first && result != first) return 1;
            first = result;
        }
    }
    printf("%lu\n", (unsigned long)first);
}
