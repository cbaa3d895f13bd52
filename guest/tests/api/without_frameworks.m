// A program that links no framework lists none of Foundation's classes.
// cc: --no-arc -- -Wl,-dead_strip_dylibs
#import "peek.h"

int main(void) {
    unsigned count, roots = 0;
    Class *classes = objc_copyClassList(&count);
    for (unsigned index = 0; index < count; index++) {
        CHECK(strcmp(class_getName(classes[index]), "NSString") != 0);
        roots += classes[index] == [NSObject class];
    }
    CHECK(roots == 1);
}
