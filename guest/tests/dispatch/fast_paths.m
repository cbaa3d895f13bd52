// Once a class is initialized, objc_alloc and objc_opt_* send nothing that it does not override.
// cc: --no-arc
// run: --trace=send
// order: +[Cat alloc]  miss | initialized | -[Cat#3 init] | overridden | +[Dog alloc]  miss | +[Dog alloc]  hit | -[Dog#1 class] | -[Dog#1 isKindOfClass:] | added | +[Cat allocWithZone:]
// absent: +[Cat alloc]  hit
// absent: +[Cat new]
// absent: -[Cat#2 class]
#import "cat.h"

@implementation Animal
@end

@implementation Cat
@end

@implementation Dog
+ (id)alloc { return class_createInstance(self, 0); }
- (id)self { return self; }
@end

static id make(Class cls) { return class_createInstance(cls, 0); }

int main(void) {
    Class animal = objc_getClass("Animal"), cat = objc_getClass("Cat"), dog = objc_getClass("Dog");
    objc_alloc(cat);
    puts("initialized");
    id object = objc_alloc(cat);
    CHECK(objc_opt_class(object) == cat && objc_opt_class(cat) == cat && objc_opt_self(object) == object);
    CHECK(objc_opt_isKindOfClass(object, animal) && !objc_opt_isKindOfClass(object, dog));
    CHECK(objc_opt_respondsToSelector(object, @selector(init)));
    CHECK(object_getClass(objc_opt_new(cat)) == cat);
    CHECK(!objc_alloc(Nil) && !objc_opt_class(nil) && !objc_opt_isKindOfClass(nil, cat));

    puts("overridden");
    object = objc_alloc(dog);
    objc_alloc(dog);
    CHECK(objc_opt_class(object) == dog && objc_opt_isKindOfClass(object, animal));

    puts("added");
    class_addMethod(object_getClass(animal), @selector(allocWithZone:), (IMP)make, "@@:^v");
    CHECK(object_getClass(objc_alloc(cat)) == cat);
}
