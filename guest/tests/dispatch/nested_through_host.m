// Guest and host frames alternate 5,000 deep: each dealloc releases the next object.
#import "peek.h"

static int freed;

@interface Link : NSObject
@property Link *next;
@end

@implementation Link
- (void)dealloc { freed++; }
@end

int main(void) {
    Link *head;
    for (int n = 0; n < 5000; n++) {
        Link *link = [Link new];
        link.next = head;
        head = link;
    }
    head = nil;
    CHECK(freed == 5000);
    printf("%d freed\n", freed);
}
