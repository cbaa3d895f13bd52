// What the handlers of dispatch I/O are told, on files and pipes. Each line ends when the descriptor has been given up.
#include <dispatch/dispatch.h>
#include <fcntl.h>
#include "check.h"

static dispatch_queue_t queue;
static dispatch_semaphore_t cleaned;

static dispatch_data_t make(const char *text) { return dispatch_data_create(text, strlen(text), NULL, NULL); }

static void show(const char *label, dispatch_data_t data, int error) {
    const void *bytes = "NULL";
    size_t size = 4;
    if (data) dispatch_data_create_map(data, &bytes, &size);
    if (size > 40) printf(" %s(%zu bytes", label, size);
    else printf(" %s(%.*s", label, (int)size, size ? (const char *)bytes : "");
    printf(error ? ", error %d)" : ")", error);
}

static dispatch_io_handler_t handler = ^(bool done, dispatch_data_t data, int error) { show(done ? "done" : "more", data, error); };
static void (^cleanup)(int) = ^(int error) { printf(" cleanup(%d)\n", error), dispatch_semaphore_signal(cleaned); };
static void (^once)(dispatch_data_t, int) = ^(dispatch_data_t data, int error) {
    show("once", data, error), puts(""), dispatch_semaphore_signal(cleaned);
};

static void await(void) { dispatch_semaphore_wait(cleaned, DISPATCH_TIME_FOREVER); }
static void finish(dispatch_io_t channel) { dispatch_io_close(channel, 0), dispatch_release(channel), await(); }

static dispatch_io_t begin(const char *title, dispatch_io_type_t type, int flags) {
    printf("%s:", title);
    return dispatch_io_create_with_path(type, "/tmp/file", flags, 0644, queue, cleanup);
}

// Lets all else run, so that the output has one order.
static void settle(void) { usleep(100000); }

static void files(void) {
    dispatch_io_t channel = begin("missing", DISPATCH_IO_STREAM, O_RDONLY);
    await();
    dispatch_io_read(channel, 0, 1, queue, handler), settle(), puts("");

    channel = begin("write", DISPATCH_IO_STREAM, O_WRONLY | O_CREAT);
    dispatch_io_set_high_water(channel, 4);
    dispatch_io_write(channel, 99, dispatch_data_create_concat(make("012345"), make("6789")), queue, handler);
    finish(channel);

    channel = begin("to the end", DISPATCH_IO_STREAM, O_RDONLY);
    dispatch_io_read(channel, 0, 3, queue, handler), settle();
    dispatch_io_read(channel, 0, SIZE_MAX, queue, handler);
    dispatch_release(channel), await();

    channel = begin("high water", DISPATCH_IO_RANDOM, O_RDONLY);
    dispatch_io_set_high_water(channel, 3);
    dispatch_io_read(channel, 2, 7, queue, handler);
    finish(channel);

    channel = begin("barrier", DISPATCH_IO_RANDOM, O_RDWR);
    dispatch_io_write(channel, 8, make("abcd"), queue, handler);
    dispatch_io_barrier(channel, ^{ settle(), printf(" size %lld", lseek(dispatch_io_get_descriptor(channel), 0, SEEK_END)); });
    dispatch_io_read(channel, 6, 4, queue, handler);
    finish(channel);

    channel = begin("read-only", DISPATCH_IO_STREAM, O_RDONLY);
    dispatch_io_write(channel, 0, make("no"), queue, handler);
    finish(channel);

    channel = begin("closed", DISPATCH_IO_STREAM, O_RDONLY);
    dispatch_io_read(channel, 0, 0, queue, handler);
    dispatch_io_close(channel, 0), await();
    CHECK(dispatch_io_get_descriptor(channel) == -1);
    dispatch_io_read(channel, 0, 1, queue, handler), settle(), puts("");

    int file = open("/tmp/file", O_RDWR);
    CHECK(file == 3 && lseek(file, 4, SEEK_SET) == 4);
    printf("from the descriptor's offset:");
    channel = dispatch_io_create(DISPATCH_IO_STREAM, file, queue, NULL);
    dispatch_io_t second = dispatch_io_create_with_io(DISPATCH_IO_RANDOM, channel, queue, cleanup);
    dispatch_release(channel);
    dispatch_io_read(second, 1, 2, queue, handler);
    finish(second);

    dispatch_write(file, make("--"), queue, once), await();
    dispatch_read(file, SIZE_MAX, queue, once), await();
    dispatch_read(file, SIZE_MAX, queue, once), await();
    dispatch_read(77, 1, queue, once), await();
    ftruncate(file, 2500000);
    channel = begin("large", DISPATCH_IO_STREAM, O_RDONLY);
    dispatch_io_read(channel, 0, SIZE_MAX, queue, handler);
    finish(channel);
    CHECK(!dispatch_io_create_with_path(DISPATCH_IO_STREAM, "relative", O_RDONLY, 0, queue, NULL));
    dispatch_io_create_with_path(DISPATCH_IO_STREAM, "/tmp", O_RDONLY, 0, queue, cleanup), await();
}

static void pipes(void) {
    int ends[2];
    pipe(ends);
    dispatch_release(dispatch_io_create(DISPATCH_IO_RANDOM, ends[0], queue, cleanup)), await();
    dispatch_read(ends[0], 100, queue, once);
    write(ends[1], "so far", 6), await();

    printf("low water:");
    dispatch_io_t channel = dispatch_io_create(DISPATCH_IO_STREAM, ends[0], queue, cleanup);
    dispatch_io_set_low_water(channel, 3);
    dispatch_io_read(channel, 0, SIZE_MAX, queue, handler);
    for (int i = 0; i < 3; i++) write(ends[1], "ab", 2), settle();
    dispatch_io_close(channel, DISPATCH_IO_STOP), await();

    printf("interval:");
    channel = dispatch_io_create(DISPATCH_IO_STREAM, ends[0], queue, cleanup);
    dispatch_io_set_interval(channel, NSEC_PER_SEC, DISPATCH_IO_STRICT_INTERVAL);
    dispatch_io_read(channel, 0, SIZE_MAX, queue, handler);
    write(ends[1], "x", 1), usleep(2500000), close(ends[1]);
    finish(channel);

    pipe(ends), close(ends[0]);
    dispatch_write(ends[1], make("unread"), queue, once), await();
}

int main(void) {
    queue = dispatch_queue_create("handlers", NULL);
    cleaned = dispatch_semaphore_create(0);
    files();
    pipes();
}
