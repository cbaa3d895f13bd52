// A deadlock report names Foundation's locks and who holds them.
// link: chained
// exit: 124
#import <Foundation/Foundation.h>

static void take(NSLock *first, NSLock *second) {
    [first lock];
    [NSThread sleepForTimeInterval:1];
    [second lock];
}

int main(void) {
    NSLock *fork = [NSLock new], *knife = [NSLock new];
    fork.name = @"fork";
    knife.name = @"knife";
    [NSThread detachNewThreadWithBlock:^{ take(knife, fork); }];
    take(fork, knife);
}
