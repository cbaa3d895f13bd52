// This file believes Animal to be empty. Cat's ivars slide past what it really holds, keeping their alignment.
// cc: animal.m
// run: --trace=slide --env OBJC_PRINT_IVAR_SETUP=YES
// order: sliding ivars for class Cat (superclass was 8 bytes, now 21) | offset 8 -> 24 for initial | offset 16 -> 32 for weight
#import "peek.h"

@interface Animal : NSObject
- (const char *)name;
@end

@interface Cat : Animal {
  @public
    char initial;
    double weight;
}
@end

@implementation Cat
@end

int main(void) {
    Cat *cat = [Cat new];
    cat->initial = 'T';
    cat->weight = 4.5;
    CHECK_STRING(cat.name, "twelve bytes");
    CHECK(words_of(cat)[3] == 'T' && class_getInstanceSize([Cat class]) == 40);
}
