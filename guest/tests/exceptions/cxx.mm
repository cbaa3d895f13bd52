// C++ exceptions, run-time types and allocation, and how they mix with Objective-C.
#include "check.h"
#import <Foundation/Foundation.h>
#include <cxxabi.h>
#include <new>
#include <stdexcept>

static int alive;
struct Counted {
    int value;
    Counted(int value = 0) : value(value) { alive++; }
    Counted(const Counted &other) : value(other.value) { alive++; }
    ~Counted() { alive--; }
};

struct Top { int top = 1; virtual ~Top() {} };
struct Left : virtual Top { int left = 2; };
struct Right : virtual Top { int right = 3; };
struct Diamond : Left, Right {};
struct One : Top {};
struct Two : Top {};
struct Twice : One, Two {};
struct Hidden : private Top { Top *base() { return this; } };
enum Color { red };

template <class Caught, class Thrown> bool catches(Thrown thrown) {
    try { throw thrown; } catch (Caught) { return true; } catch (...) { return false; }
}

static void matching() {
    static Diamond diamond;
    int number = 0, *pointer = &number;
    CHECK(catches<int>(1) && !catches<long>(1) && catches<Color>(red) && !catches<int>(red));
    CHECK(catches<const char *>("text") && !catches<char *>("text") && catches<const void *>("text"));
    CHECK(catches<const int *const *>(&pointer) && !catches<const int **>(&pointer) && !catches<void *>(&matching));
    CHECK(catches<Top *>(nullptr) && catches<int Top::*>(nullptr) && catches<const int Top::*>(&Top::top));
    CHECK(!catches<Top &>(Twice()) && catches<Two &>(Twice()) && !catches<Top &>(Hidden()) && !catches<Top &>(1));
    try { throw Diamond(); } catch (Right &right) { CHECK(right.right == 3 && right.top == 1); }
    try { throw &diamond; } catch (Top *top) { CHECK(top == &diamond); }
    try { throw (Diamond *)nullptr; } catch (Top *top) { CHECK(!top); }
    try { throw std::out_of_range("far"); } catch (std::logic_error copy) { CHECK_STRING(copy.what(), "far"); }
}

static void casts() {
    Diamond diamond;
    Twice twice;
    Hidden hidden;
    Top *top = &diamond, *first = (One *)&twice;
    CHECK(dynamic_cast<Diamond *>(top) == &diamond && dynamic_cast<Right *>((Left *)&diamond) == &diamond);
    CHECK(!dynamic_cast<One *>(top) && dynamic_cast<Two *>(first) == &twice && dynamic_cast<One *>(first) == &twice);
    CHECK(!dynamic_cast<Hidden *>(hidden.base()) && typeid(*top) == typeid(Diamond));
    int seen = 0;
    try { (void)dynamic_cast<One &>(*top); } catch (std::exception &e) { seen += !strcmp(e.what(), "std::bad_cast"); }
    try { top = nullptr, (void)typeid(*top); } catch (std::bad_typeid &) { seen++; }
    CHECK(seen == 2);
    int status = 1;
    CHECK_STRING(abi::__cxa_demangle(typeid(const Top *).name(), nullptr, nullptr, &status), "Top const*");
    CHECK(status == 0 && !abi::__cxa_demangle("?", nullptr, nullptr, &status) && status == -2);
}

struct Watcher { ~Watcher() { CHECK(std::uncaught_exceptions() == 1 && catches<int>(1)); } };

static int flaky() {
    static int attempts;
    static int value = ++attempts < 2 ? throw 0 : attempts;
    return value;
}

static void lifetimes() {
    std::exception_ptr saved;
    try {
        try { Watcher watcher; Counted local; throw Counted(5); }
        catch (Counted &thrown) { CHECK(alive == 1 && !std::uncaught_exceptions()); thrown.value++; throw; }
    } catch (...) {
        CHECK(*abi::__cxa_current_exception_type() == typeid(Counted));
        saved = std::current_exception();
    }
    CHECK(alive == 1 && saved && !std::current_exception());
    try { std::rethrow_exception(saved); } catch (Counted copy) { CHECK(copy.value == 6 && alive == 2); }
    saved = nullptr;
    CHECK(alive == 0);
    try { flaky(); CHECK(false); } catch (int) {}
    CHECK(flaky() == 2 && flaky() == 2);
}

static void allocation() {
    struct alignas(256) Wide { char byte; };
    Wide *wide = new Wide[3];
    CHECK((uintptr_t)wide % 256 == 0);
    delete[] wide;
    static int pleas;
    volatile size_t huge = 1ul << 50;
    std::set_new_handler([] { if (++pleas == 2) std::set_new_handler(nullptr); });
    try { operator delete(operator new(huge)); CHECK(false); } catch (std::bad_alloc &e) { CHECK_STRING(e.what(), "std::bad_alloc"); }
    CHECK(pleas == 2 && !new (std::nothrow) char[huge] && !std::uncaught_exceptions());
}

static void mixed() {
    int seen = 0;
    try { Counted local; @throw @"text"; } catch (int) {} catch (NSString *text) { seen += text.length == 4; }
    try { @try { throw 3; } @catch (id object) { seen = -9; } @finally { seen++; } } catch (int) { seen++; }
    @try { try { @throw @"text"; } catch (...) { seen++; throw; } } @catch (NSString *text) { seen++; }
    CHECK(seen == 5 && alive == 0);
}

int main() {
    matching();
    casts();
    lifetimes();
    allocation();
    mixed();
    puts("ok");
}
