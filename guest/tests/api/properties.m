// Properties and their attributes.
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

@interface Animal : NSObject
@property(nonatomic, copy, getter=called) id name;
@property(class, readonly) int population;
@end
@implementation Animal
+ (int)population { return 0; }
@end
@interface Cat : Animal
@end
@implementation Cat
@end

int main(void) {
    Class cat = [Cat class];
    unsigned count;
    CHECK(!class_copyPropertyList(cat, &count) && count == 0 && !class_getProperty(cat, NULL));
    CHECK(class_getProperty(object_getClass(cat), "population") && !class_getProperty(cat, "population"));
    objc_property_t name = class_getProperty(cat, "name");
    CHECK_STRING(property_getAttributes(name), "T@,C,N,Gcalled,V_name");
    objc_property_attribute_t *attributes = property_copyAttributeList(name, &count);
    CHECK(count == 5 && !attributes[5].name);
    CHECK_STRING(attributes[3].name, "G");
    CHECK_STRING(attributes[3].value, "called");
    CHECK_STRING(property_copyAttributeValue(name, "C"), "");
    CHECK(!property_copyAttributeValue(name, "W") && !property_copyAttributeValue(name, "") && !property_copyAttributeList(NULL, NULL));

    objc_property_attribute_t added[] = {{"T", "i"}, {"R", NULL}, {"long", "value"}};
    CHECK(!class_addProperty(cat, "name", added, 3) && class_addProperty(cat, "lives", added, 3));
    objc_property_t lives = class_copyPropertyList(cat, NULL)[0];
    CHECK_STRING(property_getName(lives), "lives");
    CHECK_STRING(property_getAttributes(lives), "Ti,\"long\"value");
    CHECK_STRING(property_copyAttributeValue(lives, "long"), "value");
    class_replaceProperty(cat, "lives", NULL, 0);
    CHECK(!property_copyAttributeList(lives, &count) && count == 0);
    // It is the inherited property that changes.
    class_replaceProperty(cat, "name", added, 1);
    CHECK_STRING(property_getAttributes(class_getProperty([Animal class], "name")), "Ti");
    puts("ok");
}
