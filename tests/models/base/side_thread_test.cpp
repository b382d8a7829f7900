#include "models/base/side_thread.h"

#include <gmock/gmock.h>

#include <numeric>

namespace ks::test {
namespace {

TEST(SideThread, RunsItsTasksInOrder) {
    std::vector<int> done;
    SideThread thread;
    for (int i = 0; i < 100; ++i) {
        thread.add([&done, i] { done.push_back(i); });
    }
    thread.await();
    std::vector<int> expected(100);
    std::iota(expected.begin(), expected.end(), 0);
    EXPECT_EQ(done, expected);
}

TEST(SideThread, AFailureReachesTheOwnerAndEndsTheRest) {
    bool ranLater = false;
    SideThread thread;
    const auto work = [&] {
        thread.add([] { throw std::range_error("planted"); });
        thread.add([&] { ranLater = true; });
        thread.await();
    };
    EXPECT_THROW(work(), std::range_error);
    EXPECT_FALSE(ranLater);
}

} // namespace
} // namespace ks::test
