// Has classes made at run time: one by key-value observing, and one by a method of its own.
#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@interface Kettle : NSObject
@property int heat;
@end

@implementation Kettle
+ (void)derive { objc_registerClassPair(objc_allocateClassPair(self, "Samovar", 0)); }
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {}
@end

int main(void) {
    Kettle *kettle = [Kettle new];
    [kettle addObserver:kettle forKeyPath:@"heat" options:0 context:NULL];
    kettle.heat = 100;
    [kettle removeObserver:kettle forKeyPath:@"heat"];
    [Kettle derive];
}
