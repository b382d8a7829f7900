#pragma once

#include <map>
#include <string>
#include <vector>

// Fictional results in the forms of other tools.
namespace ks::test {

/// One for each format, by its name. The first trial of each has a case of 20 µs and one of 80 µs.
const std::map<std::string, std::string>& toolFiles();

struct ToyLaunch {
    std::string kernel = "void blend<(int)8>(float *, int)";
    std::uint64_t blocks = 64;
    double timeNs = 20'000;
    double memoryPercent = 40;
};

/// A .ncu-rep. Each launch embeds so many bytes of code, and has a metric whose name only the last block
/// brings.
std::string ncuReport(const std::vector<ToyLaunch>& launches, std::size_t codeBytes = 16,
                      unsigned version = 7);

/// A catalog's rows for a leaderboard of GPU MODE with the cases of toolFiles(), and entries of 30, 45 and 60
/// µs.
std::string gpuModeBoard(const std::string& statistic, const std::string& name = "toy-blend");

} // namespace ks::test
