// Arguments and results of every kind, on a miss and on a hit, and values that cannot be read.
// cc: --no-arc
// run: --trace=send,args --only Probe
// absent: 0x
#import <Foundation/Foundation.h>

typedef struct { double x, y; } Spot;
typedef struct { Spot origin, size; } Frame;
typedef struct { char tag; int counts[3]; id owner; const char *label; } Large;
typedef struct { int many[100]; } Long;
typedef union { int whole; float part; } Either;
typedef float Lanes __attribute__((vector_size(16)));

@interface Probe : NSObject
@end

@implementation Probe
- (signed char)byte:(signed char)a half:(unsigned short)b word:(int)c wide:(unsigned long)d { return a; }
- (float)single:(float)a twice:(double)b { return a + b; }
- (BOOL)flag:(BOOL)flag { return !flag; }
- (SEL)selector:(SEL)selector class:(Class)class { return selector; }
- (const char *)text:(const char *)text { return text; }
- (void *)pointer:(void *)pointer { return pointer; }
- (id)object:(id)object { return object; }
- (NSRange)range:(NSRange)range { return range; }
- (Frame)frame:(Frame)frame { return frame; }
- (Large)large:(Large)large { large.tag++; return large; }
- (void)long:(Long)value either:(Either)either {}
- (void)a:(int)a b:(int)b c:(int)c d:(int)d e:(int)e f:(int)f g:(char)g h:(short)h i:(id)i {}
- (void)lanes:(Lanes)lanes then:(int)number {}
- (long)address { return (long)self; }
+ (int)version:(int)base { return base + 1; }
@end

int main(void) {
    Probe *probe = [Probe new];
    for (int round = 0; round < 2; round++) {
        [probe a:1 b:2 c:3 d:4 e:5 f:6 g:-7 h:8 i:probe];
        [probe large:(Large){1, {2, 3, 4}, probe, "label"}];
    }
    for (int round = 0; round < 2; round++) [probe frame:(Frame){{round, 0.5}, {320, 480}}];
    [probe byte:-1 half:65535 word:-2147483648 wide:-1];
    [probe single:0.1f twice:1e100];
    [probe flag:YES];
    [probe selector:@selector(a:b:) class:[NSString class]];
    [probe selector:(SEL)8 class:Nil];
    [probe range:NSMakeRange(2, 3)];
    [probe long:(Long){{1}} either:(Either){1}];
    [probe lanes:(Lanes){0} then:1];
    [probe address];
    [Probe version:1];

    const char *texts[] = {"say \"caf\xc3\xa9\"\n", "\x01\xff", NULL, (char *)8};
    for (int index = 0; index < 4; index++) [probe text:texts[index]];
    [probe pointer:&probe];
    [probe pointer:NULL];

    NSString *lengthy = [@"" stringByPaddingToLength:200 withString:@"na" startingAtIndex:0];
    id objects[] = {nil, @"tea", @"th\u00e9\033[2J", lengthy, @42, @2.5, @YES, @[], ^{}, [Probe class], (id)8, (id)-1};
    for (int index = 0; index < 12; index++) [probe object:objects[index]];
}
