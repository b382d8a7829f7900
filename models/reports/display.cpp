#include "models/reports/display.h"

#include "models/base/canonical_json.h"
#include "models/base/text.h"
#include "models/catalog/names.h"
#include "models/catalog/ranking.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

/// Halves round up, as on the site; fmt would round them to even.
std::string fixed(double value, int decimals) {
    const double scaled = value * std::pow(10.0, decimals);
    const bool exactlyHalf = std::abs(scaled - std::trunc(scaled)) == 0.5 &&
                             std::fma(value, std::pow(10.0, decimals), -scaled) == 0;
    return fmt::format("{:.{}f}", exactlyHalf ? std::nextafter(value, 2 * value) : value, decimals);
}

/// The fewest decimals, from `least`, that show `difference`.
int decimalsToShow(double difference, int least) {
    int decimals = least;
    while (difference != 0 && decimals < least + 4 && std::abs(difference) < std::pow(10.0, -decimals)) {
        ++decimals;
    }
    return decimals;
}

/// Only where it says more than the rank by score does.
std::string officialPlace(const Run& run) {
    if (run.official != nullptr) {
        return run.official->rank != run.scoreRank ? ordinal(run.official->rank) + " in the official ranking"
                                                   : "";
    }
    return run.group->ranking != nullptr ? "not in the official ranking" : "";
}

} // namespace

std::string formatDuration(double nanoseconds) {
    if (std::abs(nanoseconds) < 999.5) {
        return fixed(nanoseconds, 0) + " ns";
    }
    constexpr std::array units{std::pair{1e3, "µs"}, std::pair{1e6, "ms"}, std::pair{1e9, "s"}};
    const auto* unit = units.begin();
    while (unit + 1 != units.end() && std::abs(nanoseconds) / unit->first >= 999.95) {
        ++unit;
    }
    const double value = nanoseconds / unit->first;
    return fmt::format("{} {}", fixed(value, std::abs(value) < 9.995 ? 2 : 1), unit->second);
}

std::string formatAmount(double value, std::string_view unit) {
    const double size = std::abs(value);
    const bool isLarge = size >= 1000 && size < 1e15 && !unit.empty();
    return joined(
        {isLarge ? groupedDigits(std::llround(value)) : fmt::format("{:.4g}", value), std::string(unit)},
        " ");
}

std::string formatMeasurement(const Measurement& measurement) {
    const auto time = measurement.nanoseconds();
    if (time > 0.0 && time < 1.0) {
        return fmt::format("{:.2g} ns", *time);
    }
    return time ? formatDuration(*time)
                : fmt::format("{} {}", canonicalNumber(measurement.value), measurement.unit);
}

std::string displayText(const FieldValue& value, FieldType type) {
    using enum FieldType;
    if (const auto* text = std::get_if<std::string>(&value)) {
        if (type == Hash) {
            return text->substr(text->find(':') + 1, 12);
        }
        return type == Date ? text->substr(0, 10) : *text;
    }
    if (const auto* flag = std::get_if<bool>(&value)) {
        return *flag ? "yes" : "no";
    }
    const auto number = numberOf(value);
    if (!number) {
        return std::string(missingValue);
    }
    return type == Nanoseconds ? formatDuration(*number)
           : type == Score     ? formatScore(*number)
           : type == Percent   ? formatPercent(*number / 100)
           : type == Ratio     ? formatRatio(*number)
           : type == Count     ? groupedDigits(static_cast<std::int64_t>(*number))
                               : canonicalNumber(*number);
}

std::string formatPrimary(const Run& run) {
    return run.record->primary ? formatMeasurement(*run.record->primary) : std::string(missingValue);
}

std::string formatScore(double score) {
    return fixed(score, 4);
}

std::string formatRatio(double ratio) {
    return fixed(ratio, std::max(decimalsToShow(ratio - 1, 2), decimalsToShow(ratio, 2))) + "×";
}

std::string formatPace(double timeRatio) {
    return timeRatio == 1  ? "as fast"
           : timeRatio < 1 ? formatRatio(1 / timeRatio) + " faster"
                           : formatRatio(timeRatio) + " slower";
}

std::string formatPercent(double fraction) {
    return fixed(fraction * 100,
                 std::max(decimalsToShow(fraction * 100, 1), decimalsToShow(100 - fraction * 100, 1))) +
           "%";
}

std::string ordinal(std::int64_t number) {
    constexpr std::array suffixes{"th", "st", "nd", "rd"};
    const auto last = static_cast<std::size_t>(number % 10);
    return fmt::format("{}{}", number,
                       number % 100 / 10 == 1 || last >= suffixes.size() ? "th" : suffixes[last]);
}

std::string statusText(Status status) {
    return replaced(nameOf(status), "_", " ");
}

std::string_view nameOf(RankBy basis) {
    return basis == RankBy::Score ? "SOL score" : "latency";
}

std::string statisticText(const Run& run, const Measurement& measurement) {
    if (measurement.statistic == "unspecified") {
        return "statistic not stated";
    }
    // The catalog calls the leaderboard's latency a mean.
    const bool geometric = run.record->source == solExecBench && measurement.metric == "latency" &&
                           measurement.statistic == "mean";
    return geometric ? "geometric mean" : measurement.statistic.string();
}

std::string dateText(const Run& run) {
    return (run.listedOnly ? "in the official ranking of " : "observed ") + run.record->observedAt.date();
}

std::string_view yardstickOf(const RunRecord& run) {
    return run.solScore ? "baseline" : "reference";
}

std::string sourceLine(const RunRecord& run) {
    return joined({run.solScore ? "SOL " + formatScore(*run.solScore) : "",
                   *run.speedup > 0.0
                       ? formatPace(1 / *run.speedup) + (run.speedup == 1.0 ? " as" : " than") + " the " +
                             std::string(yardstickOf(run))
                       : "",
                   run.fasterCases && run.totalCases
                       ? fmt::format("{}/{} cases faster", *run.fasterCases, *run.totalCases)
                       : ""});
}

std::string standingLine(const Run& run) {
    if (!run.eligible) {
        return joined({"Not ranked: " + joined(ineligibilityCodes(run), ", "),
                       run.listing != nullptr ? run.listing->review->retractionReason.value_or("") : ""});
    }
    const Group& group = *run.group;
    const auto published = run.publishedRank();
    if (!run.rank) {
        return joined({published ? fmt::format("Rank {} as published", *published) : "Not ranked",
                       "its group's #1 is not in the library"});
    }
    const bool tied = std::ranges::count(group.runs, run.rank, &Run::rank) > 1;
    const bool isTime = run.latencyNs().has_value();
    return joined({fmt::format("{} {} of {}{} by {}", tied ? "Joint rank" : "Rank", *run.rank, group.ranked,
                               group.partial ? " known" : "", isTime ? "latency" : "lowest value"),
                   run.scoreRank ? ordinal(*run.scoreRank) + " by SOL score" : "",
                   published && published != run.rank ? fmt::format("rank {} as published", *published) : "",
                   officialPlace(run),
                   run.boundCheck == BoundCheck::Below ? "below the estimated bound" : ""});
}

std::string retractionText(const RunReview& review) {
    const auto text =
        joined({review.retractedAt ? review.retractedAt->date() : "", review.retractionReason.value_or(""),
                review.retractedBy ? "by " + *review.retractedBy : ""});
    return text.empty() && review.retracted() ? "no reason given" : text;
}

std::string runCount(const Group& group) {
    const bool allFailed = std::ranges::none_of(
        group.runs, [](const Run* run) { return run->record->status == Status::Passed; });
    return counted(std::ssize(group.runs), allFailed ? "failed run" : group.partial ? "known run" : "run");
}

std::string_view leaderTitle(const Group& group) {
    return group.partial ? "the best known" : "#1";
}

std::string partialText(const Group& group) {
    return group.partial && group.leader != nullptr
               ? "This group's #1 is only the best known: the leaderboard may hold better entries."
               : "";
}

std::string missingLeaderText(const Group& group) {
    const auto best =
        std::ranges::find_if(group.runs, [](const Run* run) { return run->publishedRank().has_value(); });
    return fmt::format("This group's #1 is not in the library: the best run here was published at rank {}.",
                       best != group.runs.end() ? (*best)->publishedRank().value_or(0) : 0);
}

} // namespace ks
