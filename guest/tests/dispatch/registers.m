// A miss reaches lookUpImpOrForward with flags 3, and every argument register, x8 and the stack survive +initialize.
// run: --trace=send,uncached,initialize --trace-format jsonl --only '+[Cat *]'
// order: "cache":"miss" | "flags":3 | clobbered | "cache":"hit"
// run:
// order: clobbered | intact | intact
#import "peek.h"

typedef long Vector __attribute__((vector_size(16)));
typedef struct { long words[4]; } Large;

@interface Cat : NSObject
@end

@implementation Cat
+ (void)initialize {
    puts("clobbered");
    __asm__ volatile(".irp n,0,1,2,3,4,5,6,7\n mov x\\n, #-1\n movi v\\n\\().16b, #0xff\n.endr\n mov x8, #-1"
                     ::: "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7");
}

+ (Large):(long)x2 :(long)x3 :(long)x4 :(long)x5 :(long)x6 :(long)x7 :(char)byte :(short)half
         :(Vector)q0 :(Vector)q1 :(Vector)q2 :(Vector)q3 :(Vector)q4 :(Vector)q5 :(Vector)q6 :(Vector)q7 {
    CHECK(self == objc_getClass("Cat") && sel_getName(_cmd)[0] == ':');
    CHECK(x2 == 2 && x3 == 3 && x4 == 4 && x5 == 5 && x6 == 6 && x7 == 7 && byte == 8 && half == 9);
    Vector vectors[] = {q0, q1, q2, q3, q4, q5, q6, q7};
    for (int n = 0; n < 8; n++) CHECK(vectors[n][0] == n && vectors[n][1] == -n);
    return (Large){{1, 2, 3, 4}};
}
@end

#define Q(n) :(Vector){n, -n}

int main(void) {
    for (int round = 0; round < 2; round++) {
        Large result = [Cat :2 :3 :4 :5 :6 :7 :8 :9 Q(0) Q(1) Q(2) Q(3) Q(4) Q(5) Q(6) Q(7)];
        CHECK(result.words[0] == 1 && result.words[3] == 4);
        puts("intact");
    }
}
