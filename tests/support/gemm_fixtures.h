#pragma once

#include "tests/support/fixtures.h"

// Fictional problems that are large enough to have a floor worth telling.
namespace ks::test {

/// c[m, 4096] = a[m, 4096] × b[4096, 4096], in fp16.
inline constexpr const char* toyGemm = "toy_gemm_n4096_k4096";

struct GemmRun {
    std::string author = "ant";
    int m = 4096;
    std::int64_t latencyNs = 100'000;
    std::string gpu = "NVIDIA B200";
    std::string code;    ///< Without any, none is published.
    std::string license; ///< Likewise.

    std::string digest() const;
    /// At which the site serves its code.
    std::string target() const;
    /// The site's reply there.
    std::string reply() const;
};

std::string gemmExport(const std::vector<GemmRun>& runs);
/// A trial of it on a B200, from each m and its time in ms.
std::string gemmTraces(const std::string& solution, const std::vector<std::pair<int, double>>& times);

/// The leaderboard's toy problem with 250,000 columns, so that its cases move 8 and 64 MB and have floors of
/// 1 and 8 µs.
Json wideReply(double smallBoundMs, double largeBoundMs);
/// The two files of that problem's folder.
Json toyDefinition();
std::string toyWorkloads();

} // namespace ks::test
