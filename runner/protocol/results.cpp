#include "runner/protocol/results.h"

#include "models/base/statistics.h"
#include "models/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks::runner {

std::optional<Quartiles> quartilesOf(const std::vector<double>& samples) {
    if (samples.empty()) {
        return std::nullopt;
    }
    return Quartiles{quantile(samples, 0.25), quantile(samples, 0.5), quantile(samples, 0.75)};
}

Verdict verdictOn(std::span<const CaseResult> results) {
    const auto failed = [](const CaseResult& result) { return result.status != Status::Passed; };
    const auto first = std::ranges::find_if(results, failed);
    if (first == results.end()) {
        return {Outcome::Passed, counted(std::ssize(results), "case") + " passed"};
    }
    return {Outcome::Failed,
            fmt::format("{} of {} failed. Case {}: {}", std::ranges::count_if(results, failed),
                        counted(std::ssize(results), "case"), first->number,
                        split(first->message, "\n").front())};
}

} // namespace ks::runner
