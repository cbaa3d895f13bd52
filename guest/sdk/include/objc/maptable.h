#pragma once
#include <objc/objc.h>

typedef struct _NXMapTable {
    const struct _NXMapTablePrototype *prototype;
    unsigned count;
    unsigned nbBucketsMinusOne;
    void *buckets;
} NXMapTable;

typedef struct _NXMapTablePrototype {
    unsigned (*hash)(NXMapTable *, const void *key);
    int (*isEqual)(NXMapTable *, const void *first, const void *second);
    void (*free)(NXMapTable *, void *key, void *value);
    int style;
} NXMapTablePrototype;

typedef struct { int index; } NXMapState;
#define NX_MAPNOTAKEY ((void *)-1)

__BEGIN_DECLS
extern const NXMapTablePrototype NXPtrValueMapPrototype, NXStrValueMapPrototype;
NXMapTable *NXCreateMapTable(NXMapTablePrototype, unsigned capacity);
NXMapTable *NXCreateMapTableFromZone(NXMapTablePrototype, unsigned capacity, void *zone);
void NXFreeMapTable(NXMapTable *);
void NXResetMapTable(NXMapTable *);
BOOL NXCompareMapTables(NXMapTable *, NXMapTable *);
unsigned NXCountMapTable(NXMapTable *);
void *NXMapMember(NXMapTable *, const void *key, void **value);
void *NXMapGet(NXMapTable *, const void *key);
void *NXMapInsert(NXMapTable *, const void *key, const void *value);
void *NXMapRemove(NXMapTable *, const void *key);
NXMapState NXInitMapState(NXMapTable *);
int NXNextMapState(NXMapTable *, NXMapState *, const void **key, const void **value);
__END_DECLS
