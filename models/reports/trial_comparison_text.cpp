#include "models/reports/trial_comparison_text.h"

#include "models/base/text.h"
#include "models/reports/display.h"
#include "models/reports/tool_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

std::string percentText(double share) {
    return fmt::format("{:g}%", 100 * share);
}

/// The first few, as "m=1; m=2; 5 more".
std::string casesWith(const TrialComparison& comparison, const GateResult& result, Finding finding) {
    constexpr std::size_t mostNamed = 5;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < result.cases.size() && names.size() < mostNamed; ++i) {
        if (const CaseChange& item = comparison.cases[i]; result.cases[i] == finding) {
            names.push_back(describeParameters(comparison.parametersOf(item)) +
                            (item.ratio ? " (" + formatRatio(*item.ratio) + ")" : ""));
        }
    }
    const auto rest = result.count(finding) - std::ssize(names);
    names.push_back(rest > 0 ? groupedDigits(rest) + " more" : "");
    return joined(names, "; ");
}

} // namespace

std::string trialLabel(const TrialHead& trial) {
    return trial.id > 0 ? fmt::format("trial {}", trial.id) : trial.title();
}

std::string headlineOf(const TrialChange& change) {
    const auto shared =
        std::ranges::count_if(change.cases, [](const CaseChange& item) { return item.ratio.has_value(); });
    const auto& [ratio, interval, verdict, mayBeNoise] = change.overall;
    const auto second =
        (change.second->id > 0 ? "T" + trialLabel(*change.second).substr(1) : trialLabel(*change.second));
    const auto figure =
        ratio ? fmt::format("{} takes {} the time of {}{}, over {} that both passed{}", second,
                            formatRatio(*ratio), trialLabel(*change.first),
                            interval ? fmt::format(" ({}: {})", intervalText(*interval),
                                                   replaced(nameOf(verdict), "_", " "))
                                     : "",
                            counted(shared, "case"),
                            change.second->throughputUnit.isNull()
                                ? ""
                                : ", going by their " + change.second->throughputUnit.string())
              : fmt::format("{} and {} have no passed case in common", second, trialLabel(*change.first));
    return change.differs.empty()
               ? figure
               : fmt::format("Not comparable: another {}. {}", joined(change.differs, " and "), figure);
}

std::string tallyOf(const TrialChange& change) {
    using enum CaseVerdict;
    std::map<CaseVerdict, std::pair<int, const CaseChange*>> counts;
    for (const auto& item : change.cases) {
        counts[item.verdict] = {counts[item.verdict].first + 1, &item};
    }
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [verdict, found] : counts) {
        parts.push_back(fmt::format("{} {}", found.first,
                                    verdict == Failed ? "failed" : verdictText(change, *found.second)));
    }
    return joined(parts) + (counts.contains(NoiseUnknown)
                                ? ". A case is called faster or slower only when both trials repeat it."
                                : ".");
}

std::string summaryOf(const TrialChange& change) {
    return joined({headlineOf(change) + '.', tallyOf(change), fastPLine(change)}, " ");
}

std::string costText(double cost, const std::optional<std::string>& throughputUnit) {
    return throughputUnit ? formatAmount(1 / cost, *throughputUnit) : formatDuration(cost);
}

std::string verdictText(const TrialChange& change, const CaseChange& item) {
    using enum CaseVerdict;
    if (item.verdict == OnlyFirst || item.verdict == OnlySecond) {
        return "only in " + trialLabel(*(item.verdict == OnlyFirst ? change.first : change.second));
    }
    if (item.verdict == Failed) {
        const bool firstFailed = change.first->cases[*item.first].outcome == CaseOutcome::Failed;
        return !firstFailed || change.second->cases[*item.second].outcome != CaseOutcome::Failed
                   ? "failed in " + trialLabel(*(firstFailed ? change.first : change.second))
                   : "failed in both";
    }
    return replaced(nameOf(item.verdict), "_", " ");
}

std::string intervalText(const Interval& interval) {
    // Rounded outwards, so that it never claims more than is known.
    const int decimals = interval.high / interval.low < 1.05 ? 3 : 2;
    const double scale = std::pow(10.0, decimals);
    return fmt::format("{:.{}f} to {:.{}f}", std::floor(interval.low * scale) / scale, decimals,
                       std::ceil(interval.high * scale) / scale, decimals);
}

std::string shiftText(const Shift& shift) {
    if (!shift.ratio || !shift.interval) {
        return shift.ratio ? formatPace(*shift.ratio) : std::string(missingValue);
    }
    const double percent = 100 * (shift.interval->high / *shift.ratio - 1);
    return fmt::format("{} ±{:.{}f}%", formatPace(*shift.ratio), std::max(percent, 0.1),
                       percent < 9.95 ? 1 : 0);
}

std::string regressionText(const GateResult& result) {
    if (result.outcome != GateOutcome::Regressed) {
        return "";
    }
    const auto part = [&](Finding finding, const char* what) {
        return result.count(finding) > 0 ? counted(result.count(finding), "case") + what : "";
    };
    const auto cases = joined({part(Finding::NewlyFails, " failed"), part(Finding::TooSlow, " slower"),
                               part(Finding::Missing, " missing")},
                              ", ");
    return cases.empty() ? "slower overall" : cases;
}

std::vector<std::string> reasonsOf(const TrialComparison& comparison, const GateResult& result) {
    using enum Finding;
    if (result.outcome == GateOutcome::NotComparable) {
        return {comparison.differs.empty()
                    ? "The two have no timed case in common."
                    : fmt::format("The two differ in {}.", joined(comparison.differs, " and "))};
    }
    std::vector<std::string> reasons;
    const auto addCases = [&](Finding finding, const std::string& what) {
        if (const auto count = result.count(finding); count > 0) {
            reasons.push_back(fmt::format("{} {}: {}.", counted(count, "case"), what,
                                          casesWith(comparison, result, finding)));
        }
    };
    const auto addMean = [&](Finding finding, const char* ending) {
        if (result.overall == finding) {
            reasons.push_back(fmt::format("The geometric mean is {}, over the limit of {}{}.",
                                          formatPace(*comparison.overall.ratio),
                                          percentText(result.limits.slowdown), ending));
        }
    };
    const auto slowed = "slowed by over " + percentText(result.limits.caseSlowdown);
    addCases(NewlyFails, "newly failed");
    addCases(Missing, "went missing");
    addMean(TooSlow, "");
    addCases(TooSlow, slowed);
    addMean(SlowWithinNoise, ", but within the noise");
    addCases(SlowWithinNoise, slowed + ", but within the noise");
    addCases(StillFails, "failed in both");
    return reasons;
}

std::string summaryOf(const TrialDiff& diff, const Trial& first, const Trial& second) {
    const auto source = first.sources.empty() && second.sources.empty() ? "Neither has its source"
                        : first.sources.empty() || second.sources.empty()
                            ? "No source is kept for " + trialLabel(first.sources.empty() ? first : second)
                        : diff.files == 0
                            ? "The source is the same"
                            : fmt::format("{} changed: {} removed, {} added", counted(diff.files, "file"),
                                          counted(diff.removed, "line"), groupedDigits(diff.added));
    return source + (diff.settings.empty() ? "." : ". They differ in " + joined(diff.settings, ", ") + '.');
}

std::string lineText(const DiffLine& line) {
    const auto text = printable(replaced(line.text, "\t", "    "));
    return line.kind == DiffLine::Heading ? "=== " + text
           : line.kind == DiffLine::Gap   ? "@@ " + text
           : line.kind == DiffLine::Added ? '+' + text
           : line.kind == DiffLine::Same  ? ' ' + text
                                          : '-' + text;
}

} // namespace ks
