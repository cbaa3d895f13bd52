// Dispatch data shares buffers, and destroys each when the last data that shows it is gone.
#import <Foundation/Foundation.h>
#include <sys/mman.h>
#include "check.h"

static dispatch_data_t make(const char *text) {
    return dispatch_data_create(text, strlen(text), NULL, DISPATCH_DATA_DESTRUCTOR_DEFAULT);
}

static const char *regions(dispatch_data_t data) {
    static char line[100];
    line[0] = 0;
    CHECK(dispatch_data_apply(data, ^bool(dispatch_data_t region, size_t offset, const void *bytes, size_t size) {
        return sprintf(line + strlen(line), "%zu:%.*s ", offset, (int)size, (const char *)bytes);
    }));
    return line;
}

static void pieces(void) {
    char text[] = "one";
    dispatch_data_t one = make(text), two = make("two");
    text[0] = 'X';
    dispatch_data_t all = dispatch_data_create_concat(dispatch_data_create_concat(one, two), make("three"));
    CHECK(dispatch_data_get_size(all) == 11 && make("") == dispatch_data_empty);
    CHECK_STRING(regions(all), "0:one 3:two 6:three ");
    CHECK_STRING(regions(dispatch_data_create_subrange(all, 2, 6)), "0:e 1:two 4:th ");
    CHECK_STRING(regions(dispatch_data_create_subrange(all, 7, SIZE_MAX)), "0:hree ");
    CHECK_STRING(regions(dispatch_data_empty), "");
    CHECK(dispatch_data_create_subrange(all, 3, 3) == two && dispatch_data_create_subrange(all, 0, 11) == all);
    CHECK(dispatch_data_create_subrange(all, 11, 1) == dispatch_data_empty);
    CHECK(dispatch_data_create_concat(dispatch_data_empty, one) == one);
    __block int calls = 0;
    CHECK(!dispatch_data_apply(all, ^bool(dispatch_data_t region, size_t offset, const void *bytes, size_t size) {
        return calls++, region != two;
    }));
    CHECK(calls == 2);

    size_t offset, size;
    CHECK(dispatch_data_copy_region(all, 5, &offset) == two && offset == 3);
    CHECK(dispatch_data_copy_region(all, 99, &offset) == dispatch_data_empty && offset == 11);
    const void *bytes;
    dispatch_data_t flat = dispatch_data_create_map(all, &bytes, &size);
    CHECK(size == 11 && !memcmp(bytes, "onetwothree", 11) && dispatch_data_create_map(flat, NULL, NULL) == flat);
    CHECK(dispatch_data_create_map(dispatch_data_empty, &bytes, &size) == dispatch_data_empty && !bytes && !size);
}

static void destructors(void) {
    dispatch_queue_t queue = dispatch_queue_create("destructors", NULL);
    __block int destroyed = 0;
    dispatch_block_t count = ^{ dispatch_assert_queue(queue), destroyed++; };
    dispatch_data_t whole = dispatch_data_create("abcdef", 6, queue, count), part = dispatch_data_create_subrange(whole, 1, 2);
    whole = nil;
    dispatch_sync(queue, ^{ CHECK(destroyed == 0); });
    part = nil;
    CHECK(dispatch_data_create(NULL, 0, queue, count) == dispatch_data_empty);
    dispatch_sync(queue, ^{ CHECK(destroyed == 2); });

    void *block = malloc(100), *page = mmap(NULL, 16384, PROT_READ, MAP_ANON | MAP_PRIVATE, -1, 0);
    dispatch_data_create(block, 100, NULL, DISPATCH_DATA_DESTRUCTOR_FREE);
    CHECK(malloc(100) == block);
    dispatch_data_create(page, 16384, NULL, DISPATCH_DATA_DESTRUCTOR_MUNMAP);
    CHECK(mprotect(page, 16384, PROT_READ) == -1);
}

static void bridging(void) {
    NSData *data = (NSData *)dispatch_data_create_concat(make("one"), make("two"));
    NSData *plain = [NSData dataWithBytes:"onetwo" length:6], *empty = (NSData *)dispatch_data_empty;
    CHECK([data isKindOfClass:NSData.class] && data.length == 6 && data.bytes == data.bytes && [data copy] == data);
    CHECK([data isEqual:plain] && [plain isEqual:data] && data.hash == plain.hash && [[data mutableCopy] isEqual:plain]);
    CHECK_STRING([[NSString alloc] initWithData:data encoding:NSUTF8StringEncoding].UTF8String, "onetwo");
    CHECK([[(NSData *)make("hi") base64EncodedStringWithOptions:0] isEqual:@"aGk="] && !empty.length && !empty.bytes);
}

int main(void) {
    pieces();
    destructors();
    bridging();
    puts("passed");
}
