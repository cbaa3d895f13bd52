// What debuggers read, and NXMapTable.
// cc: --no-arc
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-internal.h>

@interface Cat : NSObject
@end
@implementation Cat
@end

static int released;
static unsigned collide(NXMapTable *table, const void *key) { return (uintptr_t)key % 3; }
static int same(NXMapTable *table, const void *first, const void *second) { return first == second; }
static void release(NXMapTable *table, void *key, void *value) { released++; }

static void mapTables(void) {
    NXMapTable *table = NXCreateMapTable((NXMapTablePrototype){collide, same, release}, 0);
    NXMapTable *other = NXCreateMapTable(NXPtrValueMapPrototype, 4);
    for (char *key = (char *)1; key <= (char *)40; key++) CHECK(!NXMapInsert(table, key, key + 100));
    for (char *key = (char *)1; key <= (char *)40; key += 2) CHECK(NXMapRemove(table, key) == key + 100);
    for (char *key = (char *)2; key <= (char *)40; key += 2) CHECK(NXMapGet(table, key) == key + 100 && !NXMapGet(table, key - 1));
    const void *key, *value;
    CHECK(NXMapInsert(table, (void *)2, NULL) == (void *)102 && NXMapMember(table, (void *)1, (void **)&value) == NX_MAPNOTAKEY);
    CHECK(!NXCompareMapTables(table, other));
    for (NXMapState state = NXInitMapState(table); NXNextMapState(table, &state, &key, &value);) NXMapInsert(other, key, value);
    CHECK(NXCountMapTable(other) == 20 && NXCompareMapTables(table, other));
    NXFreeMapTable(table);
    CHECK(released == 20);
}

int main(void) {
    Class cat = NXMapGet(gdb_objc_realized_classes, "Cat");
    uintptr_t generation = objc_debug_realized_class_generation_count;
    CHECK_STRING(objc_debug_class_getNameRaw(cat), "Cat");
    CHECK(generation > 0 && objc_debug_realized_class_generation_count == generation);
    CHECK(gdb_class_getClass(cat) == cat && objc_debug_realized_class_generation_count > generation);
    CHECK(gdb_object_getClass([Cat new]) == cat && !gdb_object_getClass(nil));

    Class kitten = objc_allocateClassPair(cat, "Kitten", 0);
    CHECK(!NXMapGet(gdb_objc_realized_classes, "Kitten"));
    objc_registerClassPair(kitten);
    CHECK(NXMapGet(gdb_objc_realized_classes, "Kitten") == kitten);
    objc_disposeClassPair(kitten);
    CHECK(NXCountMapTable(gdb_objc_realized_classes) == 1);
    mapTables();
    puts("ok");
}
