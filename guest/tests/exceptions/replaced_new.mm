// The library's forms of new and delete end in those that the program defines.
#include "check.h"
#include <new>

static int blocks;
void *operator new(size_t size) { return size > 100 ? throw std::bad_alloc() : (blocks++, malloc(size)); }
void operator delete(void *block) noexcept { blocks--, free(block); }

int main() {
    char *array = new char[10], *single = new (std::nothrow) char;
    CHECK(blocks == 2 && !new (std::nothrow) char[200]);
    delete[] array;
    delete single;
    CHECK(blocks == 0);
    puts("ok");
}
