#pragma once

#include <functional>
#include <future>

namespace ks {

/// Calls `work` for each number below `count`, on two threads if that pays.
inline void inTwoHalves(std::size_t count, const std::function<void(std::size_t)>& work) {
    const auto range = [&](std::size_t from, std::size_t to) {
        for (; from < to; ++from) {
            work(from);
        }
    };
    auto second =
        std::async(count > 500 ? std::launch::async : std::launch::deferred, range, count / 2, count);
    range(0, count / 2);
    second.get();
}

} // namespace ks
