#pragma once

#include "models/limits/problems.h"

// A problem's page in words, for the window and a terminal alike.
namespace ks {

bool isOnLeaderboard(const ProblemFacts& facts);
/// Of problems with the most room first.
std::string roomLine(std::span<const Headroom> problems);
/// "015_grouped_query_attention · level L1 · normalization · from qwen3-8b"
std::string identityLine(const ProblemFacts& facts);
/// How far #1 is from the limits: "#1 on B200 · stack v1.1 is Ant, at 228.4 µs: 2.31× the official bound …"
std::string leaderLine(const ProblemFacts& facts);
/// Which limit that is, and what would tell if it isn't known.
std::string limitLine(const ProblemFacts& facts);
/// How the bytes, the FLOPs and the floors of its cases are worked out.
std::string methodLine(const ProblemFacts& facts);
/// Why there is no reference to show, and how to get it.
std::string noReferenceText(const ProblemFacts& facts);

inline constexpr std::string_view referenceTerms =
    "It is shown for your own evaluation, is never run by an import, and goes into no bundle or export.";

} // namespace ks
