// Protocols that are compiled, made at run time, or the system's.
// cc: --no-arc
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-internal.h>

@protocol Animal
- (NSString *)name;
@property(class) int population;
@end
@protocol Pet <Animal>
+ (void)adopt;
@property int age;
@optional
- (void)fetch:(NSObject *)toy;
@end
__attribute__((objc_runtime_name("_TtP4Farm4Wild_")))
@protocol Wild
@end

static void compiled(void) {
    Protocol *pet = @protocol(Pet), *animal = @protocol(Animal);
    unsigned count;
    CHECK(objc_getProtocol("Pet") == pet && !objc_getProtocol("Missing"));
    CHECK(protocol_conformsToProtocol(pet, animal) && !protocol_conformsToProtocol(animal, pet));
    CHECK(protocol_isEqual(pet, pet) && !protocol_isEqual(pet, animal) && !protocol_isEqual(pet, nil));
    CHECK(protocol_copyProtocolList(pet, &count)[0] == animal && count == 1 && !protocol_copyProtocolList(nil, NULL));
    CHECK(protocol_getMethodDescription(pet, @selector(name), YES, YES).name == @selector(name));
    CHECK(!protocol_getMethodDescription(pet, @selector(fetch:), YES, YES).types);
    CHECK_STRING(protocol_getMethodDescription(pet, @selector(fetch:), NO, YES).types, "v24@0:8@16");
    CHECK_STRING(_protocol_getMethodTypeEncoding(pet, @selector(fetch:), NO, YES), "v24@0:8@\"NSObject\"16");
    CHECK_STRING(_protocol_getMethodTypeEncoding(pet, @selector(name), YES, YES), "@\"NSString\"16@0:8");
    CHECK(protocol_copyMethodDescriptionList(pet, YES, NO, &count)[0].name == @selector(adopt) && count == 1);
    CHECK(protocol_getProperty(pet, "population", YES, NO) && !protocol_getProperty(pet, "population", YES, YES));
    CHECK_STRING(property_getName(protocol_copyPropertyList(pet, NULL)[0]), "age");
    CHECK(!protocol_copyPropertyList2(pet, &count, YES, NO) && count == 0);
    CHECK_STRING(protocol_getName(@protocol(Wild)), "Farm.Wild");
    CHECK(objc_getProtocol("Farm.Wild") == @protocol(Wild));
    CHECK_STRING(protocol_getName(nil), "nil");
}

static void made(void) {
    Protocol *guard = objc_allocateProtocol("Guard"), *unfinished = objc_allocateProtocol("Unfinished");
    CHECK(!objc_allocateProtocol("Pet") && !objc_getProtocol("Guard"));
    protocol_addProtocol(guard, @protocol(Wild));
    protocol_addProtocol(guard, @protocol(Pet));
    protocol_addProtocol(guard, unfinished);
    protocol_addMethodDescription(guard, @selector(bark), "v@:", NO, NO);
    protocol_addMethodDescription(guard, @selector(bite), "B@:", NO, NO);
    protocol_addProperty(guard, "post", (objc_property_attribute_t[]){{"T", "@"}}, 1, YES, NO);
    objc_registerProtocol(guard);
    objc_registerProtocol(guard);
    protocol_addMethodDescription(guard, @selector(late), "v@:", NO, NO);
    unsigned count;
    CHECK(objc_getProtocol("Guard") == guard && protocol_conformsToProtocol(guard, @protocol(Animal)));
    CHECK(protocol_copyProtocolList(guard, &count) && count == 2);
    CHECK(protocol_copyMethodDescriptionList(guard, NO, NO, &count) && count == 2);
    CHECK_STRING(protocol_getMethodDescription(guard, @selector(bite), NO, NO).types, "B@:");
    CHECK_STRING(property_getAttributes(protocol_getProperty(guard, "post", YES, NO)), "T@");
}

// This file does not use @protocol(NSObject), so it does not define it.
static void ofTheSystem(void) {
    Protocol *root = class_copyProtocolList([NSObject class], NULL)[0];
    unsigned count, found = 0;
    CHECK(root == objc_getProtocol("NSObject") && object_getClass(root) == objc_getClass("Protocol"));
    CHECK(protocol_copyMethodDescriptionList(root, YES, YES, &count) && count == 19);
    CHECK(protocol_copyPropertyList(root, &count) && count == 4);
    CHECK_STRING(_protocol_getMethodTypeEncoding(root, @selector(debugDescription), NO, YES), "@\"NSString\"16@0:8");
    CHECK(object_getClass(objc_getProtocol("NSCopying")) == objc_getClass("Protocol"));
    for (Protocol **each = objc_copyProtocolList(NULL); *each; each++) found += *each == root || *each == @protocol(Pet);
    CHECK(found == 2);
}

int main(void) {
    compiled();
    made();
    ofTheSystem();
    puts("ok");
}
