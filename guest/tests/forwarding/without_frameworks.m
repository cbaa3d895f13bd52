// With no framework linked, an unanswered send reaches libobjc's own handler.
// cc: -- -Wl,-dead_strip_dylibs
// exit: 134
// order: +[NSObject fly]: unrecognized selector | (no message forward handler is installed)
#import "peek.h"

int main(void) { send([NSObject class], sel_registerName("fly")); }
