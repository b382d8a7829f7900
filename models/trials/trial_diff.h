#pragma once

#include "models/trials/trial.h"

// What changed between two trials, other than their times.
namespace ks {

struct DiffLine {
    enum Kind : std::uint8_t {
        Heading, ///< A file's name, or what a setting is.
        Gap,     ///< Lines are left out here, and it says where the next stand.
        Same,
        Removed,
        Added,
    };

    Kind kind = Same;
    std::string text;
    std::int64_t number = 0; ///< In its own file; for a line of both, in the second. 0 outside a file.
};

constexpr std::string_view nameOf(DiffLine::Kind kind) {
    constexpr std::array names{"heading", "gap", "same", "removed", "added"};
    return names[kind];
}

struct TrialDiff {
    std::vector<DiffLine> lines;       ///< Sources first, then flags, the commit and versions.
    std::vector<std::string> settings; ///< The names of those that differ.
    std::int64_t files = 0;            ///< That differ.
    std::int64_t removed = 0;          ///< Lines of those.
    std::int64_t added = 0;
};

/// Of files alone. One that is all that changed its name is compared with its old self.
TrialDiff diffOf(const std::vector<SourceFile>& first, const std::vector<SourceFile>& second);
/// Against the one of `files` that has the most in common with it. There must be one.
TrialDiff diffAgainst(const SourceFile& first, const std::vector<SourceFile>& files);
/// Sources are compared only if both trials have some. Line endings don't count.
TrialDiff diffOf(const Trial& first, const Trial& second);

} // namespace ks
