// Runs code that is not there at launch: a plug-in, and a method of a class that nothing has used.
#import <Foundation/Foundation.h>
#include <dlfcn.h>

int linked(int value);

int main(void) {
    int value = linked(1);
    void *plugin = dlopen("@executable_path/libopened.dylib", RTLD_NOW);
    value = ((int (*)(int))dlsym(plugin, "opened"))(value);
    dlclose(plugin);
    NSScanner *scanner = [NSClassFromString(@"NSScanner") scannerWithString:@"40"];
    int scanned = 0;
    [scanner scanInt:&scanned];
    return value + scanned;
}
