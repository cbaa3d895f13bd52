// A class extension is compiled into its class, so it never attaches.
// run: --trace=realize,park,attach
// order: realize     Cat | 9 lives
// absent: attach
// absent: park
#import "peek.h"

@interface Cat : NSObject
@end

@interface Cat ()
@property int lives;
@end

@implementation Cat
@end

int main(void) {
    Cat *cat = [Cat new];
    cat.lives = 9;
    printf("%d lives\n", cat.lives);
}
