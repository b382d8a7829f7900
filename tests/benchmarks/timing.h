#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <vector>

// Each benchmark prints lines of `name value`, which ./run reads.
namespace ks::benchmark {

double millisecondsOf(const auto& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

inline double medianOf(std::vector<double> values) {
    std::ranges::sort(values);
    return values.at(values.size() / 2);
}

/// Without the pages of files, such as the program's own.
inline double privateBytes() {
    double size = 0;
    double resident = 0;
    double shared = 0;
    std::ifstream("/proc/self/statm") >> size >> resident >> shared;
    return (resident - shared) * static_cast<double>(sysconf(_SC_PAGESIZE));
}

inline void report(std::string_view name, double value) {
    fmt::print("{} {}\n", name, value);
}

/// Runs the two in turn, and reports the median milliseconds of each.
void race(std::string_view name, const auto& ours, const auto& peer) {
    std::vector<double> ourTimes;
    std::vector<double> peerTimes;
    for (int round = 0; round < 7; ++round) {
        ourTimes.push_back(ours());
        peerTimes.push_back(peer());
    }
    report(name, medianOf(ourTimes));
    report(fmt::format("{}_peer", name), medianOf(peerTimes));
}

} // namespace ks::benchmark
