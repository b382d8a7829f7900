#include "models/trials/lineup.h"

#include "models/base/text.h"
#include "models/trials/assessor.h"
#include "models/trials/case_pairing.h"
#include "models/trials/trial_change.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace ks {
namespace {

std::optional<double> costOf(const TrialCase& item, const Lineup& lineup) {
    if (!lineup.throughputUnit) {
        return item.timeNs();
    }
    const Metric* throughput = item.throughput();
    return throughput != nullptr && throughput->unit == *lineup.throughputUnit
               ? std::optional(1 / throughput->value)
               : std::nullopt;
}

void markBest(LineupRow& row, const Lineup& lineup) {
    for (std::size_t trial = 0; trial < row.costs.size(); ++trial) {
        if (row.costs[trial] && !lineup.excluded[trial] &&
            (!row.best || row.costs[trial] < row.costs[*row.best])) {
            row.best = trial;
        }
    }
}

/// The first rows are the last trial's cases. Any other case goes to a row with its parameters, or to a new
/// one.
void addTrial(Lineup& lineup, std::size_t trial) {
    const Assessment& own = *lineup.trials[trial];
    const Assessment& last = *lineup.trials.back();
    auto& rows = lineup.rows;
    rows.resize(std::max(rows.size(), last.trial->cases.size()));
    std::vector<const TrialCase*> rest;
    const auto put = [&](LineupRow& row, const TrialCase& item) {
        if (row.cases.empty()) {
            row = {item.parameters, std::vector<const TrialCase*>(lineup.trials.size()),
                   std::vector<std::optional<double>>(lineup.trials.size())};
        }
        row.cases[trial] = &item;
        row.costs[trial] = costOf(item, lineup);
        // Settings in which the trials differ don't name the row.
        std::erase_if(row.parameters, [&](const Parameter& named) {
            const Parameter* other = parameterNamed(item.parameters, named.name);
            return other != nullptr && other->valueText() != named.valueText();
        });
    };
    for (const auto& [row, place] : pairTrials(last, own)) {
        if (row && place) {
            put(rows[*row], own.trial->cases[*place]);
        } else if (place) {
            rest.push_back(&own.trial->cases[*place]);
        }
    }
    std::array<std::vector<CaseToPair>, 2> sides;
    std::vector<std::size_t> open;
    for (const TrialCase* item : rest) {
        sides[0].push_back({&item->parameters});
    }
    for (auto row = last.trial->cases.size(); row < rows.size(); ++row) {
        if (rows[row].cases[trial] == nullptr) {
            sides[1].push_back({&rows[open.emplace_back(row)].parameters});
        }
    }
    const auto partners = pairCases(sides[0], sides[1]);
    for (std::size_t i = 0; i < rest.size(); ++i) {
        put(partners[i] ? rows[open[*partners[i]]] : rows.emplace_back(), *rest[i]);
    }
}

AssessmentPtr combine(const Lineup& lineup, const Assessor& assessor) {
    auto trial = std::make_shared<Trial>(Trial{static_cast<const TrialHead&>(*lineup.trials.back()->trial)});
    for (const auto& row : lineup.rows) {
        if (!row.best) {
            return nullptr;
        }
        trial->cases.push_back(*row.cases[*row.best]);
    }
    return assessor.assess(trial);
}

} // namespace

Lineup lineUp(std::vector<AssessmentPtr> trials, const Assessor& assessor) {
    Lineup lineup{std::move(trials)};
    const Assessment& last = *lineup.trials.back();
    if (last.geomeanThroughput) {
        lineup.throughputUnit = last.listed->throughputUnit;
    }
    for (const auto& trial : lineup.trials) {
        const auto differs = differencesOf(*trial, last);
        lineup.excluded.push_back(!differs.empty() ? std::optional("another " + joined(differs, " and "))
                                  : trial->boundCheck == BoundCheck::FarBelow
                                      ? std::optional<std::string>("implausible times")
                                      : std::nullopt);
    }
    for (auto trial = lineup.trials.size(); trial-- > 0;) {
        addTrial(lineup, trial);
    }
    for (auto& row : lineup.rows) {
        markBest(row, lineup);
    }
    lineup.combined = combine(lineup, assessor);
    return lineup;
}

std::vector<std::string> Lineup::varyingParameters() const {
    std::vector<std::string> names;
    std::map<std::string, std::optional<std::string>> firstValues; // Empty once the name is listed.
    for (const auto& assessment : trials) {
        for (const auto& item : assessment->trial->cases) {
            for (const auto& parameter : item.parameters) {
                auto& first =
                    firstValues.try_emplace(lowered(parameter.name), parameter.valueText()).first->second;
                if (first && *first != parameter.valueText()) {
                    names.push_back(parameter.name);
                    first.reset();
                }
            }
        }
    }
    return names;
}

std::vector<LineupRow> Lineup::along(std::string_view parameter) const {
    struct Gathered {
        Parameter parameter;
        std::vector<std::vector<double>> times; ///< For each trial, with 0 for a case without one.
    };
    std::map<std::pair<std::optional<double>, std::string>, Gathered> byValue;
    for (const auto& row : rows) {
        for (std::size_t trial = 0; trial < trials.size(); ++trial) {
            const TrialCase* item = row.cases[trial];
            if (const Parameter* stated =
                    parameterNamed(item != nullptr ? item->parameters : row.parameters, parameter)) {
                Gathered& gathered = byValue[{parseNumber(stated->valueText()), stated->valueText()}];
                gathered.parameter = *stated;
                gathered.times.resize(trials.size());
                gathered.times[trial].push_back(row.costs[trial].value_or(0));
            }
        }
    }
    std::vector<LineupRow> result;
    for (const auto& gathered : byValue | std::views::values) {
        LineupRow& row = result.emplace_back(LineupRow{{gathered.parameter}});
        std::ranges::transform(gathered.times, std::back_inserter(row.costs), geometricMean);
        markBest(row, *this);
    }
    return result;
}

} // namespace ks
