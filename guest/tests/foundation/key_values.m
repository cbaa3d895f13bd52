// Key-value coding and observing, sort descriptors and predicates.
#import <Foundation/Foundation.h>
#include "check.h"

@interface Pet : NSObject {
    short _legs;
    NSString *secret;
}
@property(copy) NSString *name;
@property double weight;
@property NSRange span;
@property(getter=isTame) BOOL tame;
@property Pet *friend;
@end

@implementation Pet
+ (NSSet *)keyPathsForValuesAffectingGrams { return [NSSet setWithObject:@"weight"]; }
- (long)grams { return _weight * 1000; }
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    printf("%s: %s -> %s\n", path.UTF8String, [change[NSKeyValueChangeOldKey] description].UTF8String,
           [change[NSKeyValueChangeNewKey] description].UTF8String);
}
@end

static Pet *pet(NSString *name, double weight) {
    Pet *made = [Pet new];
    [made setValuesForKeysWithDictionary:@{@"name" : name, @"weight" : @(weight), @"legs" : @4, @"tame" : @YES}];
    return made;
}

#define CHECK_NAMES(pets, text) CHECK_STRING([[(pets) valueForKey:@"name"] componentsJoinedByString:@" "].UTF8String, text)
#define CHECK_FILTER(text, ...) CHECK_NAMES([pets filteredArrayUsingPredicate:([NSPredicate predicateWithFormat:__VA_ARGS__])], text)

int main(void) {
    @autoreleasepool {
        Pet *tom = pet(@"Tom", 4.5), *rex = pet(@"Rex", 30), *tib = pet(@"Tib", 4.5);
        NSArray *pets = @[ tom, rex, tib ];
        tom.friend = rex;
        [tom setValue:[NSValue valueWithRange:NSMakeRange(1, 2)] forKeyPath:@"friend.span"];
        [tom setValue:[@"s" mutableCopy] forKey:@"secret"];
        CHECK(rex.span.length == 2 && [[rex valueForKey:@"span"] rangeValue].location == 1);
        CHECK([tom valueForKey:@"tame"] == (id) @YES && [[tom valueForKey:@"legs"] isEqual:@4]);
        CHECK([[tom valueForKey:@"secret"] isEqual:@"s"] && [[pets valueForKeyPath:@"@avg.weight"] isEqual:@13]);
        CHECK([[[pets valueForKeyPath:@"@distinctUnionOfObjects.weight"] sortedArrayUsingSelector:@selector(compare:)] isEqual:@[ @4.5, @30 ]]);
        CHECK([[@{@"all" : pets} valueForKeyPath:@"all.@count"] isEqual:@3]);
        CHECK_NAMES(([pets sortedArrayUsingDescriptors:@[
            [NSSortDescriptor sortDescriptorWithKey:@"weight" ascending:NO],
            [NSSortDescriptor sortDescriptorWithKey:@"friend.weight" ascending:YES]
        ]]), "Rex Tib Tom");

        CHECK_FILTER("Tom Tib", @"name beginswith[c] 't' && (weight + 1) * 2 < %d", 12);
        CHECK_FILTER("Tom Rex", @"friend != nil OR NOT (%K BETWEEN {1, 10})", @"weight");
        CHECK_FILTER("Rex Tib", @"name IN %@ or name like '?i*'", @[ @"Rex" ]);
        NSPredicate *any = [NSPredicate predicateWithFormat:@"any SELF.name = $who"];
        NSPredicate *never = [NSPredicate predicateWithBlock:^BOOL(id object, NSDictionary *bindings) { return NO; }];
        any = [any predicateWithSubstitutionVariables:@{@"who" : @"Tib"}];
        CHECK_STRING(any.predicateFormat.UTF8String, "ANY name == \"Tib\"");
        CHECK([[NSCompoundPredicate orPredicateWithSubpredicates:@[ never, any ]] evaluateWithObject:pets]);
        CHECK(![[NSCompoundPredicate andPredicateWithSubpredicates:@[ any, never ]] evaluateWithObject:pets]);

        for (NSString *path in @[ @"grams", @"friend.name", @"legs" ])
            [tom addObserver:tib forKeyPath:path options:NSKeyValueObservingOptionNew | NSKeyValueObservingOptionOld context:NULL];
        CHECK(tom.class == Pet.class);
        tom.weight = 5;
        rex.name = @"Max";
        tom.friend = tib;
        rex.name = @"unseen";
        [tom setValue:@3 forKey:@"legs"];
        [tom removeObserver:tib forKeyPath:@"grams"];
        tom.weight = 6;
    }
}
