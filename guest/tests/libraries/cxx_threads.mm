// libc++'s threads, locks, futures and atomics, under several schedules.
// cc: -- -std=c++20 -undefined error
// link: chained
// run: --seed 1
// run: --seed 2
// run: --seed 3 --budget 1000000
#include "check.h"
#include <atomic>
#include <condition_variable>
#include <future>
#include <latch>
#include <mutex>
#include <shared_mutex>
#include <thread>
#include <vector>

using namespace std::chrono_literals;

int main() {
    std::mutex mutex;
    std::shared_mutex shared;
    std::condition_variable changed;
    std::once_flag once;
    std::latch ready(3);
    std::atomic<int> gate = 0;
    int total = 0, firsts = 0;
    std::vector<std::thread> threads;
    for (int index = 0; index < 3; index++)
        threads.emplace_back([&] {
            std::call_once(once, [&] { firsts++; });
            ready.count_down();
            gate.wait(0);
            std::shared_lock reading(shared);
            for (int step = 0; step < 20; step++) {
                std::lock_guard guard(mutex);
                total++;
                changed.notify_all();
            }
        });
    ready.wait();
    auto start = std::chrono::steady_clock::now();
    // Long enough for the others to stop polling and wait in the kernel.
    std::this_thread::sleep_for(2s);
    CHECK(std::chrono::steady_clock::now() - start >= 2s && total == 0);
    gate = 1;
    gate.notify_all();
    std::unique_lock lock(mutex);
    changed.wait(lock, [&] { return total == 60; });
    CHECK(changed.wait_for(lock, 1h) == std::cv_status::timeout);
    for (auto &thread : threads) thread.join();
    CHECK(firsts == 1 && std::thread::hardware_concurrency() == 8);

    CHECK(std::async(std::launch::async, [] { return 42; }).get() == 42);
    try {
        std::async(std::launch::async, [] { throw std::range_error("far"); }).get();
        CHECK(false);
    } catch (const std::range_error &error) {
        CHECK_STRING(error.what(), "far");
    }
    try {
        auto orphan = std::promise<int>().get_future();
        orphan.get();
        CHECK(false);
    } catch (const std::future_error &error) {
        CHECK(error.code() == std::future_errc::broken_promise);
    }
}
