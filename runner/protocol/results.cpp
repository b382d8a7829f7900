#include "runner/protocol/results.h"

#include "models/records/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ks::runner {

std::optional<Quartiles> quartilesOf(std::vector<double> samples) {
    if (samples.empty()) {
        return std::nullopt;
    }
    std::ranges::sort(samples);
    const auto at = [&](double share) {
        const double place = share * static_cast<double>(samples.size() - 1);
        const auto below = static_cast<std::size_t>(place);
        return std::lerp(samples[below], samples[std::min(below + 1, samples.size() - 1)],
                         place - static_cast<double>(below));
    };
    return Quartiles{at(0.25), at(0.5), at(0.75)};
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
