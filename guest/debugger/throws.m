// Catches an exception of its own, and one of Foundation's.
#import <Foundation/Foundation.h>

int main(void) {
    int caught = 0;
    @try { @throw @"from the guest"; } @catch (id thrown) { caught++; }
    @try { [@[] objectAtIndex:1]; } @catch (id thrown) { caught++; }
    return caught;
}
