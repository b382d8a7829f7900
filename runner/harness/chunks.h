#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <thread>
#include <vector>

namespace ks::runner {

/// Even, so that two threads never share a byte of 4-bit values.
inline constexpr std::size_t chunkSize = 65536;

constexpr std::size_t chunksIn(std::size_t count) {
    return (count + chunkSize - 1) / chunkSize;
}

/// Calls `work(first, end)` for each chunk of `count` values, on several threads: a real case has up to half
/// a billion.
void forEachChunk(std::size_t count, const auto& work) {
    std::atomic<std::size_t> next = 0;
    const auto drain = [&] {
        for (auto first = next.fetch_add(chunkSize); first < count; first = next.fetch_add(chunkSize)) {
            work(first, std::min(count, first + chunkSize));
        }
    };
    const auto threads = std::min<std::size_t>({chunksIn(count), std::thread::hardware_concurrency(), 16});
    std::vector<std::jthread> helpers;
    for (std::size_t i = 1; i < threads; ++i) {
        helpers.emplace_back(drain);
    }
    drain();
}

} // namespace ks::runner
