// A macOS program with an __objc_rawisa section gets no packed isa.
// run: --env OBJC_PRINT_RAW_ISA=YES
// order: because the app has a __DATA,__objc_rawisa section | RAW ISA:  NSObject
#import "peek.h"

__attribute__((used, section("__DATA,__objc_rawisa"))) static char opt_out;

int main(void) { CHECK(words_of([NSObject new])[0] == (uint64_t)[NSObject class]); }
