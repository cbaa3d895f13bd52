static void count(int **cleanups) { ++**cleanups; }

void with_cleanup(void (*body)(void), int *cleanups) {
    __attribute__((cleanup(count))) int *guard = cleanups;
    body();
}
