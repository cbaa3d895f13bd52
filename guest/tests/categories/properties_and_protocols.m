// A category brings its properties and protocols, newest first, to a lazy class and to a realized one.
// run: --trace=park,attach
// order: attach      Eager(Spotted)  on existing class | park        Lazy(Spotted) | attach      Lazy(Spotted)
#import "peek.h"

@protocol Own
@end
@protocol Added
@end

#define CLASS_AND_CATEGORY(Name, ...) \
    @interface Name : NSObject <Own> \
    @property(readonly) int legs; \
    @end \
    @implementation Name \
    __VA_ARGS__ \
    @end \
    @interface Name (Spotted) <Added> \
    @property(readonly) int spots; \
    @property(class, readonly) int litter; \
    @end \
    @implementation Name (Spotted) \
    - (int)spots { return 7; } \
    + (int)litter { return 3; } \
    @end

CLASS_AND_CATEGORY(Eager, +(void)load{})
CLASS_AND_CATEGORY(Lazy)

static void check(Class cls) {
    unsigned count;
    objc_property_t *properties = class_copyPropertyList(cls, &count);
    CHECK(count == 2);
    CHECK_STRING(property_getName(properties[0]), "spots");
    CHECK_STRING(property_getName(properties[1]), "legs");
    CHECK(class_getProperty(object_getClass(cls), "litter"));
    Protocol *__unsafe_unretained *protocols = class_copyProtocolList(cls, &count);
    CHECK(count == 2 && protocols[0] == @protocol(Added) && protocols[1] == @protocol(Own));
    CHECK([cls conformsToProtocol:@protocol(Added)]);
}

int main(void) {
    check([Eager class]);
    check([Lazy class]);
}
