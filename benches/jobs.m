// Loops whose cost must follow their count. Each checks its results. The arguments are a job's name and
// its count, or `list`; with none, every job runs at a size for a test.
#import <Foundation/Foundation.h>
#import <objc/message.h>
#import <objc/runtime.h>
#include "../guest/tests/check.h"

#define EACH(index, count) for (int index = 0; index < (count); index++) @autoreleasepool

// A line is 12 UTF-16 units, with its number at 5.
enum { LINE = 12, NUMBER = 5 };

static NSString *lines(int count) {
    NSMutableString *text = [NSMutableString string];
    EACH(i, count) { [text appendFormat:@"wörd %03d 🙂\n", i % 1000]; }
    return [text copy];
}

static NSRange from(NSString *text, NSUInteger start) { return NSMakeRange(start, text.length - start); }

static NSRegularExpression *regex(NSString *pattern) {
    return [NSRegularExpression regularExpressionWithPattern:pattern options:0 error:NULL];
}

static BOOL isNumberOfLine(NSRange range, int line) { return NSEqualRanges(range, NSMakeRange(line * LINE + NUMBER, 3)); }

static void firstMatch(int count) {
    NSString *text = lines(count);
    NSRegularExpression *number = regex(@"(?<= )\\d(\\d+)");
    NSUInteger start = 0;
    EACH(i, count) {
        NSTextCheckingResult *match = [number firstMatchInString:text options:0 range:from(text, start)];
        CHECK(isNumberOfLine(match.range, i) && [match rangeAtIndex:1].location == match.range.location + 1);
        start = NSMaxRange(match.range);
    }
    CHECK(![number firstMatchInString:text options:0 range:from(text, start)]);
}

static void otherMatches(int count) {
    NSString *text = lines(count);
    NSRegularExpression *number = regex(@"\\d+");
    EACH(i, count) {
        NSRange line = NSMakeRange(i * LINE, LINE), rest = from(text, line.location);
        CHECK(isNumberOfLine([text rangeOfString:@"\\d+" options:NSRegularExpressionSearch range:rest], i));
        CHECK(isNumberOfLine([number rangeOfFirstMatchInString:text options:NSMatchingWithTransparentBounds range:line], i));
        CHECK(![number firstMatchInString:text options:NSMatchingAnchored range:rest]);
        CHECK(isNumberOfLine([number rangeOfFirstMatchInString:text options:0 range:NSMakeRange(0, NSMaxRange(line))], 0));
    }
}

static void matchAndReplace(int count) {
    NSMutableString *text = [lines(count) mutableCopy];
    NSRegularExpression *number = regex(@"\\d+");
    EACH(i, count) {
        // The lines before this one have no digits left.
        NSRange found = [number rangeOfFirstMatchInString:text options:0 range:from(text, i ? (i - 1) * LINE : 0)];
        CHECK(isNumberOfLine(found, i));
        [text replaceCharactersInRange:found withString:@"abc"];
    }
}

static void walkText(int count) {
    NSString *text = lines(count);
    EACH(i, count) {
        NSRange rest = from(text, i * LINE), left;
        CHECK([text characterAtIndex:rest.location + 1] == 0xf6);
        CHECK([text rangeOfString:@"🙂" options:0 range:rest].location == rest.location + 9);
        CHECK([text compare:@"WÖRE" options:NSCaseInsensitiveSearch range:rest] == NSOrderedAscending);
        char bytes[13];
        NSUInteger used;
        [text getBytes:bytes maxLength:sizeof bytes usedLength:&used encoding:NSUTF8StringEncoding options:0 range:rest remainingRange:&left];
        CHECK(used == 10 && left.location == rest.location + 9 && NSMaxRange(left) == text.length);
    }
}

static const char *numbered(const char *prefix, int number) {
    static char name[64];
    snprintf(name, sizeof name, "%s%d", prefix, number);
    return name;
}

static Class newClass(const char *name) {
    Class made = objc_allocateClassPair(NSObject.class, name, 0);
    objc_registerClassPair(made);
    return made;
}

static SEL ownSelector(id object, SEL selector) { return selector; }
static SEL noSelector(id object, SEL selector) { return NULL; }
static SEL ask(id object, SEL selector) { return ((SEL(*)(id, SEL))objc_msgSend)(object, selector); }

static void addMethods(int count) {
    // The second class may lie where the first did.
    for (int round = 0; round < 2; round++) {
        Class grown = newClass("Grown");
        @autoreleasepool {
            id object = [grown new];
            EACH(i, count) {
                SEL selector = sel_registerName(numbered("method", i));
                CHECK(class_addMethod(grown, selector, (IMP)ownSelector, ":@:"));
                CHECK(!class_addMethod(grown, selector, (IMP)noSelector, ":@:"));
            }
            CHECK(class_replaceMethod(grown, sel_registerName("method3"), (IMP)noSelector, ":@:") == (IMP)ownSelector);
            unsigned listed;
            Method *methods = class_copyMethodList(grown, &listed);
            CHECK(listed == count);
            EACH(i, count) {
                SEL selector = sel_registerName(numbered("method", i));
                CHECK(ask(object, selector) == (i == 3 ? NULL : selector));
                CHECK(class_getInstanceMethod(grown, selector) == methods[count - 1 - i]);
            }
            free(methods);
            CHECK(![object respondsToSelector:sel_registerName("method")]);
        }
        objc_disposeClassPair(grown);
    }
}

static void addMembers(int count) {
    Class grown = objc_allocateClassPair(NSObject.class, "Member", 0);
    objc_property_attribute_t type = {"T", "q"};
    Protocol *base = objc_allocateProtocol("Base");
    objc_registerProtocol(base);
    EACH(i, count) {
        const char *name = numbered("member", i);
        CHECK(class_addIvar(grown, name, 8, 3, "q") && !class_addIvar(grown, name, 8, 3, "q"));
        CHECK(class_addProperty(grown, name, &type, 1) && !class_addProperty(grown, name, &type, 1));
        Protocol *protocol = objc_allocateProtocol(name);
        if (i == count - 1) protocol_addProtocol(protocol, base);
        objc_registerProtocol(protocol);
        CHECK(!class_conformsToProtocol(grown, base));
        CHECK(class_addProtocol(grown, protocol) && !class_addProtocol(grown, protocol));
    }
    objc_registerClassPair(grown);
    CHECK(class_conformsToProtocol(grown, base) && !class_getProperty(grown, "member") && !class_getInstanceVariable(grown, "member"));
    EACH(i, count) {
        const char *name = numbered("member", i);
        CHECK(ivar_getOffset(class_getInstanceVariable(grown, name)) == 8 + 8 * i);
        CHECK_STRING(property_getName(class_getProperty(grown, name)), name);
    }
    objc_disposeClassPair(grown);
}

static void disposeClasses(int count) {
    Class parent = newClass("Parent");
    EACH(i, 2 * count) {
        objc_registerClassPair(objc_allocateClassPair(parent, numbered("Child", i), 0));
        // The older half, oldest first, while more are being made.
        if (i >= count && i % 2) objc_disposeClassPair(objc_getClass(numbered("Child", i - count)));
    }
    Class last = objc_getClass(numbered("Child", 0));
    SEL selector = sel_registerName("late");
    CHECK(!class_respondsToSelector([last self], selector));
    // The flush reaches the last of the siblings only if all their links are whole.
    class_addMethod(parent, selector, (IMP)ownSelector, ":@:");
    CHECK(class_respondsToSelector(last, selector));
    int left = 0;
    EACH(i, 2 * count) {
        Class child = objc_getClass(numbered("Child", (int)(i * 7919L % (2 * count))));
        if (child) objc_disposeClassPair(child), left++;
    }
    CHECK(left == 2 * count - count / 2);
    objc_disposeClassPair(parent);
}

@interface Listener : NSObject
@property(nonatomic) long value, heard, contexts;
@end

@implementation Listener
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    _heard++, _contexts += (long)context;
}
- (void)hear:(NSNotification *)notification { _heard++; }
@end

static NSArray<Listener *> *listeners(int count) {
    NSMutableArray *all = [NSMutableArray array];
    EACH(i, count) { [all addObject:[Listener new]]; }
    return all;
}

static void observers(int count) {
    Listener *subject = [Listener new], *one = [Listener new];
    NSArray<Listener *> *all = listeners(count);
    EACH(i, count) {
        [subject addObserver:all[i] forKeyPath:@"value" options:0 context:NULL];
        [subject addObserver:one forKeyPath:@"value" options:0 context:(void *)(i + 1L)];
    }
    subject.value = 1;
    EACH(i, count / 2) {
        [subject removeObserver:all[i] forKeyPath:@"value"];
        [subject removeObserver:one forKeyPath:@"value" context:(void *)(i + 1L)];
    }
    // With no context, the newest goes.
    [subject removeObserver:one forKeyPath:@"value"];
    one.contexts = 0;
    subject.value = 2;
    long half = count / 2;
    CHECK(one.contexts == (count - 1L) * count / 2 - half * (half + 1) / 2);
    EACH(i, count) {
        CHECK(all[i].heard == (i < half ? 1 : 2));
        if (i >= half) [subject removeObserver:all[i] forKeyPath:@"value"];
        if (i > half) [subject removeObserver:one forKeyPath:@"value"];
    }
    CHECK(object_getClass(subject) == Listener.class);
}

static void notifications(int count) {
    NSNotificationCenter *center = [NSNotificationCenter new];
    Listener *listener = [Listener new];
    NSArray *senders = listeners(count);
    EACH(i, count) { [center addObserver:listener selector:@selector(hear:) name:@(i).stringValue object:senders[i]]; }
    EACH(i, count) {
        NSString *name = @(i).stringValue;
        [center removeObserver:listener name:name object:listener];
        [center postNotificationName:name object:senders[i]];
        [center removeObserver:listener name:i % 3 == 0 ? nil : name object:i % 3 == 1 ? nil : senders[i]];
        [center postNotificationName:name object:senders[i]];
        CHECK(listener.heard == i + 1);
    }
}

static void associations(int count) {
    NSObject *owner = [NSObject new];
    EACH(i, count) { objc_setAssociatedObject(owner, (void *)(i + 1L), @(i), OBJC_ASSOCIATION_RETAIN); }
    EACH(i, count) {
        CHECK([objc_getAssociatedObject(owner, (void *)(i + 1L)) intValue] == i);
        objc_setAssociatedObject(owner, (void *)(i + 1L), nil, OBJC_ASSOCIATION_RETAIN);
    }
}

static void queues(int count) {
    NSMutableArray *array = [NSMutableArray array];
    NSMutableOrderedSet *set = [NSMutableOrderedSet orderedSet];
    NSMutableIndexSet *indexes = [NSMutableIndexSet indexSet];
    EACH(i, count) {
        [array addObject:@(i)];
        [set insertObject:@(i) atIndex:0];
        [indexes addIndex:2 * i];
    }
    NSRange rest = NSMakeRange(0, 2 * count);
    EACH(i, count) {
        NSUInteger index;
        CHECK([array[0] intValue] == i && [set indexOfObject:@(i)] == count - 1 - i);
        CHECK([indexes getIndexes:&index maxCount:1 inIndexRange:&rest] == 1 && index == 2 * i);
        CHECK([indexes countOfIndexesInRange:NSMakeRange(index + 1, 2)] == (i + 1 < count));
        [array removeObjectAtIndex:0];
        [set removeObject:@(i)];
    }
}

static const struct {
    const char *name;
    void (*run)(int);
} jobs[] = {
    {"firstMatchInString:", firstMatch},
    {"other moving matches", otherMatches},
    {"match and replace", matchAndReplace},
    {"moving string ranges", walkText},
    {"class_addMethod", addMethods},
    {"ivars, properties, protocols", addMembers},
    {"objc_disposeClassPair", disposeClasses},
    {"KVO observers", observers},
    {"notification observers", notifications},
    {"associated objects", associations},
    {"collections as queues", queues},
};

int main(int argc, char **argv) {
    EACH(i, (int)(sizeof jobs / sizeof *jobs)) {
        if (argc < 3) puts(jobs[i].name);
        if (argc == 1) jobs[i].run(300);
        if (argc == 3 && !strcmp(argv[1], jobs[i].name)) jobs[i].run(atoi(argv[2]));
    }
}
