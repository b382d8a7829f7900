#include "models/reports/code_text.h"

#include "models/base/text.h"

#include <fmt/format.h>

namespace ks {

std::string noCodeText(const Run& run) {
    if (run.record->source == solExecBench) {
        return "The SOL-ExecBench leaderboard publishes no code with its entries.";
    }
    return run.implementation == nullptr
               ? "The library lacks this run's implementation, so it knows of no code. The catalog that "
                 "lists the run has it."
               : fmt::format("{} published no source file with this run.",
                             run.source != nullptr ? run.source->name : "Its author");
}

std::string codeTerms(const Run& run, const std::optional<PublishedCode>& saved) {
    auto license = run.implementation != nullptr ? run.implementation->license.copy() : std::nullopt;
    license = license || !saved ? license : saved->license;
    const Source* source = run.source;
    const auto credit = saved && saved->attribution ? saved->attribution
                        : source != nullptr         ? source->attribution
                                                    : std::nullopt;
    // Code without a licence of its own comes under the terms of the data that holds it.
    const bool underData =
        (run.implementation == nullptr || !run.implementation->license) && source != nullptr;
    license = license || !underData ? license : source->license;
    return joined({license ? fmt::format("Licence: {}.", *license)
                           : "No licence is stated, so ask its author before you use it.",
                   credit ? fmt::format("From {}.", *credit) : "",
                   underData ? source->terms.value_or("") : ""},
                  " ");
}

SourceFile sourceFileOf(const Artifact& file, const PublishedCode& saved) {
    return {file.location.value_or("source"), saved.content};
}

std::string changeText(const TrialDiff& diff) {
    return diff.files == 0 ? "The two sources are the same."
                           : fmt::format("{} removed, {} added.", counted(diff.removed, "line"),
                                         groupedDigits(diff.added));
}

} // namespace ks
