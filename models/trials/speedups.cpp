#include "models/trials/speedups.h"

#include "models/base/statistics.h"
#include "models/base/text.h"
#include "models/catalog/names.h"
#include "models/trials/trial_change.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace ks {
namespace {

bool isShared(const Speedups::Row& row) {
    return std::ranges::count(row.ratios, std::optional<double>()) == 0;
}

void addIfAny(Speedups& speedups, Speedups::Row row) {
    if (std::ranges::count(row.ratios, std::optional<double>()) < std::ssize(row.ratios)) {
        speedups.rows.push_back(std::move(row));
    }
}

std::string nameIn(const Lineup& lineup, std::size_t place, std::size_t baseline) {
    const Assessment& own = *lineup.trials[place];
    const Trial& trial = *own.trial;
    const auto namesakes = std::ranges::count(lineup.trials, trial.title(),
                                              [](const AssessmentPtr& one) { return one->trial->title(); });
    return joined({trial.title() + (namesakes > 1 ? fmt::format(" (trial {})", trial.id) : ""),
                   differencesOf(own, *lineup.trials[baseline]).empty() ? "" : "not comparable",
                   own.implausible() ? "implausible" : "",
                   own.failed > 0 ? "fails " + counted(own.failed, "case") : ""},
                  ", ");
}

} // namespace

std::int64_t Speedups::sharedRows() const {
    return std::ranges::count_if(rows, isShared);
}

std::vector<double> Speedups::geomeans() const {
    std::vector<double> means;
    for (std::size_t i = 0; i < names.size() && sharedRows() > 0; ++i) {
        std::vector<double> ratios;
        for (const auto& row : rows) {
            if (isShared(row)) {
                ratios.push_back(row.ratios[i].value_or(1));
            }
        }
        means.push_back(geometricMean(ratios).value_or(1));
    }
    return means;
}

Speedups speedupsOf(const Lineup& lineup, std::span<const LineupRow> rows, std::size_t baseline) {
    Speedups speedups{nameIn(lineup, baseline, baseline)};
    std::vector<std::size_t> others;
    for (std::size_t trial = 0; trial < lineup.trials.size(); ++trial) {
        if (trial != baseline) {
            others.push_back(trial);
            speedups.names.push_back(nameIn(lineup, trial, baseline));
        }
    }
    for (const auto& item : rows) {
        Speedups::Row row{item.parameters};
        const auto base = item.costs[baseline];
        for (const auto trial : others) {
            const auto own = item.costs[trial];
            row.ratios.push_back(base && own ? std::optional(*base / *own) : std::nullopt);
        }
        addIfAny(speedups, std::move(row));
    }
    return speedups;
}

Speedups speedupsOf(const Scaling& scaling, std::span<const ScalingLine* const> lines,
                    const ScalingLine& baseline) {
    const bool oneAuthor = std::ranges::all_of(lines, [&](const ScalingLine* line) {
        return line->front().run->author == baseline.front().run->author;
    });
    const auto nameOf = oneAuthor ? implementationName : runLabel;
    Speedups speedups{nameOf(*baseline.front().run)};
    std::map<std::int64_t, std::vector<std::vector<double>>> ratios;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        speedups.names.push_back(nameOf(*lines[i]->front().run));
        for (const auto& point : *lines[i]) {
            const auto base = std::ranges::find(baseline, point.run->group,
                                                [](const ScalingPoint& one) { return one.run->group; });
            if (base != baseline.end()) {
                ratios[point.at].resize(lines.size());
                ratios[point.at][i].push_back(base->run->latencyNs().value_or(1) /
                                              point.run->latencyNs().value_or(1));
            }
        }
    }
    for (const auto& [value, byLine] : ratios) {
        Speedups::Row row{parametersOf(Axes{{scaling.axis, value}})};
        for (const auto& found : byLine) {
            row.ratios.push_back(geometricMean(found));
        }
        addIfAny(speedups, std::move(row));
    }
    return speedups;
}

} // namespace ks
