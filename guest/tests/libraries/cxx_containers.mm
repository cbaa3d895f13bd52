// libc++'s containers, smart pointers, functions and regular expressions, and what they throw.
// cc: -- -lc++ -undefined error
// link: chained
// run:
// run: --sanitize
#include "check.h"
#import <Foundation/Foundation.h>
#include <algorithm>
#include <cmath>
#include <complex>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <random>
#include <regex>
#include <string>
#include <unordered_map>
#include <vector>

template <class Error> static std::string what_is_thrown(std::function<void()> body) {
    try {
        body();
    } catch (const Error &error) {
        return error.what();
    }
    return "nothing";
}

static void containers() {
    std::vector<int> ranks{3, 1, 2};
    std::sort(ranks.begin(), ranks.end());
    CHECK(ranks == std::vector<int>{1, 2, 3});
    std::map<std::string, int> ages{{"Tom", 3}, {std::string(40, 'A'), 1}};
    CHECK(ages.begin()->second == 1);
    std::unordered_map<std::string, double> roots;
    for (int number = 0; number < 50; number++) roots[std::to_string(number)] = std::sqrt(number);
    CHECK(roots.size() == 50 && roots.at("49") == 7);
    CHECK(std::stod("2.5") == 2.5 && std::to_wstring(12) == L"12" && std::stoi(L"-7") == -7);
    CHECK(std::mt19937()() == 3499211612);

    auto shared = std::make_shared<NSObject *>([NSObject new]);
    __weak NSObject *object = *shared;
    std::weak_ptr<NSObject *> weak = shared;
    CHECK(weak.lock() == shared && object);
    shared.reset();
    CHECK(weak.expired() && !object);

    std::cmatch match;
    CHECK(std::regex_search("nine 9 lives", match, std::regex("([[:digit:]]+) (\\w+)")) && match[2] == "lives");
}

static void numbers() {
    using Complex = std::complex<double>;
    CHECK(Complex(-5, 10) / Complex(3, 4) == Complex(1, 2) && Complex(1e300, 1e300) / Complex(1e300, 1e300) == 1.0);
    CHECK(std::complex<float>(-5, 10) / std::complex<float>(3, 4) == std::complex<float>(1, 2));
    CHECK(std::isinf((Complex(1, 1) / Complex()).real()) && Complex(1, 1) / Complex(INFINITY, NAN) == 0.0);
    CHECK(std::isinf((Complex(INFINITY, NAN) * Complex(1, 1)).real()));
    int quotient;
    CHECK(std::remquo(7.0, 2.0, &quotient) == -1 && quotient == 4);
    CHECK(std::nexttoward(1.0f, 1 + 1e-12L) == 1 + 0x1p-23f && std::scalbln(1.0, 3L) == 8);
}

static void exceptions() {
    CHECK(what_is_thrown<std::out_of_range>([] { (void)std::vector<int>().at(1); }) == "vector");
    // These are made inside the dylib, and destroyed by libc++abi.
    CHECK(what_is_thrown<std::logic_error>([] { std::stoi("cat"); }) == "stoi: no conversion");
    CHECK(what_is_thrown<std::exception>([] { std::stoi("99999999999"); }) == "stoi: out of range");
    CHECK(what_is_thrown<std::bad_optional_access>([] { std::optional<int>().value(); }) == "bad_optional_access");
    CHECK(what_is_thrown<std::regex_error>([] { std::regex("("); }) != "nothing");
    CHECK(what_is_thrown<std::system_error>([] { throw std::system_error(ENOENT, std::generic_category(), "cat"); }) ==
          "cat: No such file or directory");

    auto original = std::make_unique<std::runtime_error>(std::string("shared"));
    std::runtime_error copy = *original, assigned("other");
    assigned = copy;
    CHECK(copy.what() == original->what() && assigned.what() == copy.what());
    original.reset();
    CHECK_STRING(assigned.what(), "shared");

    auto stored = std::make_exception_ptr(std::length_error("stored"));
    CHECK(what_is_thrown<std::length_error>([&] { std::rethrow_exception(stored); }) == "stored");
    CHECK(what_is_thrown<std::length_error>([&] {
              try {
                  try {
                      std::rethrow_exception(stored);
                  } catch (...) {
                      std::throw_with_nested(std::runtime_error("outer"));
                  }
              } catch (const std::runtime_error &outer) {
                  std::rethrow_if_nested(outer);
              }
          }) == "stored");
}

static void with_objective_c() {
    auto token = std::make_shared<int>();
    @try {
        auto held = token;
        what_is_thrown<std::exception>([] { [NSException raise:@"Cat" format:@"hiss"]; });
        CHECK(false);
    } @catch (NSException *exception) {
        CHECK([exception.reason isEqual:@"hiss"] && token.use_count() == 1);
    }
    __block bool has_finished = false;
    void (^parse)(id, NSUInteger, BOOL *) = ^(NSString *text, NSUInteger, BOOL *) {
        @try {
            std::stoi(text.UTF8String);
        } @catch (NSException *) {
            CHECK(false);
        } @finally {
            has_finished = true;
        }
    };
    CHECK(what_is_thrown<std::invalid_argument>([&] { [@[ @"cat" ] enumerateObjectsUsingBlock:parse]; }) != "nothing");
    CHECK(has_finished);
}

int main() {
    containers();
    numbers();
    exceptions();
    with_objective_c();
}
