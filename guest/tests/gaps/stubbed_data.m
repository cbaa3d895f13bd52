// --stub gives a value to a constant: one that is missing, the system's or the image's own.
// run: --stub SCNHitTestSortResultsKey=@\"sort\" --stub KitLimit=7 --stub KitRatio=(float)0.5 --stub KitOrigin={1.0,2.0} --stub KitCalled=3 --stub KitPointedAt()=4 --stub NSLocalizedDescriptionKey=@\"text\" --stub OwnName=@\"Tom\" --stub OwnCount=9
#import <Foundation/Foundation.h>
#include <dlfcn.h>
#include "check.h"

extern NSString *const SCNHitTestSortResultsKey;
extern const long KitLimit;
extern const float KitRatio;
extern const struct { double x, y; } KitOrigin;
long KitCalled(void), KitPointedAt(void);
long (*volatile pointer)(void) = KitPointedAt;

NSString *OwnName = @"Felix";
volatile int OwnCount = 1, OwnNeighbour = 2;

int main(void) {
    CHECK([SCNHitTestSortResultsKey isEqual:@"sort"] && [NSLocalizedDescriptionKey isEqual:@"text"]);
    CHECK(KitLimit == 7 && KitRatio == 0.5 && KitOrigin.y == 2 && dlsym(RTLD_DEFAULT, "KitLimit") == &KitLimit);
    CHECK(KitCalled() == 3 && pointer() == 4);
    CHECK([OwnName isEqual:@"Tom"] && OwnCount == 9 && OwnNeighbour == 2);
    puts("all stubbed");
}
