// dyld's marker for a class that a replaced library lacks stops the launch, and names who needed it.
// exit: 134
// order: Class of category Extra | missing from an installed root
#import <objc/NSObject.h>

static struct { const char *name; long class, lists[5]; } category = {"Extra", 0xbad4007};
__attribute__((used, section("__DATA,__objc_catlist"))) static void *listed = &category;

int main(void) {}
