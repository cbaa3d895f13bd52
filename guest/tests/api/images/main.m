// Listing classes, by image and all together.
// build: --dylib late.m -o $OUT/liblate.dylib
#include "check.h"
#include <dlfcn.h>
#include <objc/NSObject.h>
#include <objc/objc-internal.h>

@protocol Pet
@end
@interface Animal : NSObject
@end
@implementation Animal
@end
@interface Cat : Animal
@end
@implementation Cat
@end
@interface Cat (Tame) <Pet>
@end
@implementation Cat (Tame)
@end
@interface Kitten : Cat
@end
@implementation Kitten
@end

static BOOL isListed(Class *classes, const char *name) {
    while (*classes && strcmp(class_getName(*classes), name)) classes++;
    return *classes != Nil;
}

static void list(const char *title, const void *image, const char *prefix, Protocol *protocol, Class superclass) {
    printf("%s:", title);
    objc_enumerateClasses(image, prefix, protocol, superclass, ^(Class cls, BOOL *stop) {
        printf(" %s", class_getName(cls));
        *stop = !strcmp(title, "first");
    });
    puts("");
}

static const struct mach_header *latest;
static unsigned images;
static void loaded(const struct mach_header *header) {
    latest = header;
    images++;
}

int main(void) {
    list("all", NULL, NULL, nil, Nil);
    list("first", NULL, NULL, nil, Nil);
    list("prefix", NULL, "K", nil, Nil);
    list("pets", NULL, NULL, @protocol(Pet), Nil);
    list("animals", NULL, NULL, nil, objc_getClass("Animal"));
    objc_registerClassPair(objc_allocateClassPair([NSObject class], "Made", 0));
    objc_allocateClassPair([NSObject class], "Unregistered", 0);
    list("dynamic", OBJC_DYNAMIC_CLASSES, NULL, nil, Nil);
    CHECK(!isListed(objc_copyRealizedClassList(NULL), "Kitten"));

    unsigned count;
    Class *all = objc_copyClassList(&count);
    CHECK(isListed(all, "Kitten") && isListed(all, "NSObject") && isListed(all, "NSString") && !all[count]);
    Class two[2] = {Nil};
    CHECK(objc_getClassList(NULL, 0) == count && objc_getClassList(two, 1) == count && two[0] && !two[1]);

    const char *own = class_getImageName([Cat class]);
    CHECK(objc_copyClassesForImage(own, &count)[1] == [Cat class] && count == 3);
    CHECK_STRING(objc_copyClassNamesForImage(own, NULL)[2], "Kitten");
    CHECK(isListed(objc_copyClassesForImage("/usr/lib/libobjc.A.dylib", NULL), "NSObject"));
    CHECK(!objc_copyClassNamesForImage("nowhere", &count) && count == 0 && !class_getImageName(objc_getClass("Made")));

    objc_addLoadImageFunc(loaded);
    CHECK_STRING(objc_copyImageNames(&count)[0], own);
    CHECK(images == count);
    list("late", dlopen("@executable_path/liblate.dylib", RTLD_NOW), NULL, nil, Nil);
    CHECK(images == count + 1);
    CHECK_STRING(objc_copyClassNamesForImageHeader(latest, NULL)[0], "Wolf");
}
