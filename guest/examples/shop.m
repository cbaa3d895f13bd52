// A small library to call from outside: objemu call shop.m '[[Shop new] priceOf:@"tea" count:3]'
#import <Foundation/Foundation.h>

double taxRate(void) { return 0.25; }

@interface Shop : NSObject
@property(copy) NSString *name;
@end

@implementation Shop
- (long)unitPriceOf:(NSString *)item { return item.length * 100; }
- (double)priceOf:(NSString *)item count:(int)count { return [self unitPriceOf:item] * count * (1 + taxRate()); }
@end
