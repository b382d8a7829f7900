#include "models/reports/comparison_report.h"

#include "models/base/text.h"
#include "models/catalog/fields.h"
#include "models/catalog/names.h"
#include "models/catalog/placing.h"
#include "models/catalog/ranking.h"
#include "models/catalog/records/comparison_key.h"
#include "models/reports/display.h"
#include "models/reports/placing_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace ks {
namespace {

Verdict timeVerdict(const ComparisonRow& row, std::string_view baseline) {
    if (!row.ratio) {
        return {"No ratio", "these runs measure different things"};
    }
    const double ratio = *row.ratio;
    if (!row.deltaNs) {
        return {fmt::format("{} the value of {}", formatRatio(ratio), baseline)};
    }
    const auto gap = formatDuration(std::abs(*row.deltaNs));
    if (ratio == 1) {
        return {fmt::format("As fast as {}", baseline)};
    }
    // Across groups a ratio is only a figure: neither run is ahead.
    if (!row.comparable) {
        return {fmt::format("{} the time of {}", formatRatio(ratio), baseline),
                gap + (ratio > 1 ? " more" : " less") + ", not comparable"};
    }
    if (ratio < 1) {
        return {fmt::format("{} faster than {}", formatRatio(1 / ratio), baseline),
                fmt::format("{} ahead, takes {} less time", gap, formatPercent(1 - ratio))};
    }
    return {fmt::format("{} slower than {}", formatRatio(ratio), baseline),
            fmt::format("{} behind, needs {} less time", gap, formatPercent(1 - 1 / ratio))};
}

std::string scoreGap(double delta) {
    return std::abs(delta) < 0.00005 ? "less than 0.0001" : formatScore(std::abs(delta));
}

Verdict withoutLeader(const Comparison& comparison, const Run& run) {
    if (comparison.leaderMissing) {
        const auto published = run.publishedRank();
        if (const OfficialRanking* ranking = run.group->ranking;
            ranking != nullptr && ranking->rows.empty()) {
            return {"The leaderboard has no #1 on this stack", boardLine(*run.group)};
        }
        return {"This group's #1 is not in the library",
                published ? fmt::format("this run was published at rank {}", *published) : ""};
    }
    if (run.group->leader != nullptr) {
        return {"No #1 by SOL score", "this group's source publishes no scores"};
    }
    return {"No #1 to compare with", "no run of this group can be ranked"};
}

Verdict ofLeader(const Run& run, RankBy basis) {
    const Run* second = runnerUp(*run.group, basis);
    const auto headline = fmt::format("This run is {} by {}", leaderTitle(*run.group), nameOf(basis));
    if (second == nullptr) {
        return {headline, "the library has no other ranked run in its group"};
    }
    if (second->rankBy(basis) == 1) {
        return {headline, "tied with " + runLabel(*second)};
    }
    const auto lead = compareRun(run, *second);
    const auto margin = basis == RankBy::Score ? scoreGap(lead.scoreDelta.value_or(0)) + " above #2"
                                               : timeVerdict(lead, "#2").headline;
    return {headline, fmt::format("{}, {}", margin, runLabel(*second))};
}

class SideBySide {
public:
    explicit SideBySide(std::vector<const Run*> runs) : runs_(std::move(runs)) {}

    void add(std::string label, const std::vector<FieldValue>& values, FieldType type) {
        if (std::ranges::count(values, FieldValue()) == std::ssize(values)) {
            return;
        }
        SideBySideRow& row = rows_.emplace_back(SideBySideRow{std::move(label)});
        for (const auto& value : values) {
            row.cells.push_back(displayText(value, type));
            row.differs.push_back(value != values.front());
        }
    }

    template <class Get>
    void add(std::string label, FieldType type, Get get) {
        std::vector<FieldValue> values;
        values.reserve(runs_.size());
        for (const Run* run : runs_) {
            values.emplace_back(get(*run));
        }
        add(std::move(label), values, type);
    }

    void add(std::string label, std::string_view field) {
        add(std::move(label), runField(field).type, runField(field).get);
    }

    /// A row for each value in one kind of manifest.
    void addSpecs(std::span<const RunManifests> manifests,
                  std::optional<StoredManifest> RunManifests::*part) {
        std::map<std::string, std::vector<FieldValue>> values;
        for (std::size_t i = 0; i < manifests.size(); ++i) {
            const auto& manifest = manifests[i].*part;
            for (const auto& value : manifest ? std::span(manifest->values) : std::span<const SpecValue>()) {
                values.try_emplace(value.path, manifests.size()).first->second[i] = value.text;
            }
        }
        for (const auto& [path, cells] : values) {
            add(specLabel(path), cells, FieldType::Text);
        }
    }

    std::vector<SideBySideRow> take() { return std::move(rows_); }

private:
    std::vector<const Run*> runs_;
    std::vector<SideBySideRow> rows_;
};

} // namespace

Verdict verdictOf(const Comparison& comparison, const ComparisonRow& row) {
    const Run& run = *row.run;
    if (comparison.baseline == nullptr) {
        return withoutLeader(comparison, run);
    }
    const auto* baseline = comparison.againstLeader ? "#1" : "the first run";
    // A wrong kernel can be very fast, and must never read as the winner.
    if (!run.eligible || !comparison.baseline->eligible) {
        const Run& unranked = run.eligible ? *comparison.baseline : run;
        return {run.eligible ? "The first run is not ranked" : "This run is not ranked",
                joined({joined(ineligibilityCodes(unranked), ", "),
                        row.ratio ? fmt::format("its figure is {} that of {}",
                                                formatRatio(run.eligible ? 1 / *row.ratio : *row.ratio),
                                                run.eligible ? "this run" : baseline)
                                  : ""},
                       "; ")};
    }
    if (!comparison.againstLeader) {
        return timeVerdict(row, baseline);
    }
    const RankBy basis = *comparison.againstLeader;
    if (&run == comparison.baseline) {
        return ofLeader(run, basis);
    }

    Verdict verdict = timeVerdict(row, baseline);
    if (run.rankBy(basis) == 1) {
        verdict = {fmt::format("Tied for #1 by {}", nameOf(basis)), "with " + runLabel(*comparison.baseline)};
    } else if (basis == RankBy::Score && row.scoreDelta) {
        verdict = {fmt::format("SOL score {} {} #1", scoreGap(*row.scoreDelta),
                               *row.scoreDelta < 0 ? "below" : "above"),
                   timeVerdict(row, "it").line()};
    }

    return verdict;
}

std::string incomparabilityText(const Comparison& comparison) {
    const auto aspects = comparison.differs();
    if (aspects.empty()) {
        return "";
    }
    return fmt::format(
        "Not comparable: these runs differ in {}. Their figures are shown, but they have no common rank.",
        listAspects(aspects));
}

std::string partialText(const Comparison& comparison) {
    return comparison.againstLeader && comparison.baseline != nullptr
               ? partialText(*comparison.baseline->group)
               : "";
}

std::string groupSummary(const Group& group) {
    return joined({group.setupLabel, runCount(group),
                   group.leader != nullptr ? "best " + formatPrimary(*group.leader) : ""});
}

std::vector<SideBySideRow> sideBySide(const Comparison& comparison, std::span<const RunManifests> manifests) {
    using enum FieldType;
    const auto text = [](std::string value) {
        return value.empty() ? FieldValue() : FieldValue(std::move(value));
    };
    SideBySide table(comparison.runs());
    table.add("author", "author");
    table.add("latency", "latencyNs");
    table.add("value", Text, [&](const Run& run) {
        return text(run.record->primary && !run.latencyNs() ? formatPrimary(run) : "");
    });
    table.add("SOL score", "solScore");
    if (comparison.differs().empty()) {
        table.add("rank by latency", "rank");
        table.add("rank by score", "scoreRank");
        table.add("published rank", "publishedRank");
        table.add("official rank", "officialRank");
    }
    for (const std::string_view yardstick : {"baseline", "reference"}) {
        table.add(fmt::format("against the {}", yardstick), Text, [&](const Run& run) {
            const RunRecord& record = *run.record;
            return text(*record.speedup > 0.0 && yardstickOf(record) == yardstick
                            ? formatPace(1 / *record.speedup)
                            : "");
        });
    }
    table.add("cases faster", Text, [&](const Run& run) {
        const RunRecord& record = *run.record;
        return text(record.fasterCases && record.totalCases
                        ? fmt::format("{}/{}", *record.fasterCases, *record.totalCases)
                        : "");
    });
    table.add("implementation", "implementation");
    table.add("status", "status");
    table.add("evidence", "evidence");
    table.add("observed", Text,
              [&](const Run& run) { return text(run.listedOnly ? "" : run.record->observedAt.date()); });
    table.add("run digest", Hash,
              [&](const Run& run) { return text(run.listedOnly ? "" : run.digest().text()); });
    table.add("source", "source");
    table.add("operation", "operation");
    table.add("workload", Text, [](const Run& run) { return run.group->workloadText(); });
    table.add("workload digest", Hash, [](const Run& run) { return run.record->workload->text(); });
    table.add("metric", Text, [](const Run& run) { return metricOf(*run.record); });
    table.add("comparison key", "group");
    table.addSpecs(manifests, &RunManifests::environment);
    table.addSpecs(manifests, &RunManifests::protocol);
    return table.take();
}

} // namespace ks
