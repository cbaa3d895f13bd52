// A setter with one observer, which asks for the old and the new value.
#import <Foundation/Foundation.h>

@interface Account : NSObject
@property(nonatomic) NSInteger balance;
@end

@implementation Account
@end

@interface Auditor : NSObject
@property(nonatomic) NSInteger changes;
@end

@implementation Auditor
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    _changes++;
}
@end

int main(int argc, char **argv) {
    int count = atoi(argv[1]);
    Account *account = [Account new];
    Auditor *auditor = [Auditor new];
    [account addObserver:auditor forKeyPath:@"balance" options:NSKeyValueObservingOptionOld | NSKeyValueObservingOptionNew context:NULL];
    for (int done = 0; done < count;) {
        @autoreleasepool {
            for (int end = MIN(done + 100, count); done < end; done++) account.balance = done;
        }
    }
    [account removeObserver:auditor forKeyPath:@"balance"];
    return auditor.changes != count;
}
