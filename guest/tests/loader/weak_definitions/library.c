#include <stdio.h>

__attribute__((weak)) int everywhere = VALUE, in_libraries = VALUE;
__attribute__((weak)) int function(void) { return VALUE; }
STRENGTH int strong_in_two = VALUE;

void NAME(void) {
    printf("%s sees the program's %d and %d, the first library's %d, the strong %d\n", __func__, everywhere,
           function(), in_libraries, strong_in_two);
}
