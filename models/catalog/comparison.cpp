#include "models/catalog/comparison.h"

#include "models/base/text.h"
#include "models/catalog/names.h"
#include "models/catalog/records/comparison_key.h"

#include <algorithm>
#include <set>

namespace ks {

std::vector<Aspect> differences(const Group& a, const Group& b) {
    std::vector<Aspect> aspects;
    if (!sameOperation(a, b)) {
        aspects.push_back(Aspect::Operation);
    }
    // Two suites of one problem share their group's workload.
    if (a.record().workload != b.record().workload && (a.workload == nullptr || a.workload != b.workload)) {
        aspects.push_back(Aspect::Workload);
    }
    if (a.record().protocol != b.record().protocol) {
        aspects.push_back(Aspect::Protocol);
    }
    if (a.record().environment != b.record().environment) {
        aspects.push_back(Aspect::Environment);
    }
    if (metricOf(a.record()) != metricOf(b.record())) {
        aspects.push_back(Aspect::Metric);
    }
    return aspects;
}

std::string listAspects(std::span<const Aspect> aspects) {
    std::string text;
    for (std::size_t i = 0; i < aspects.size(); ++i) {
        text.append(i == 0 ? "" : i + 1 == aspects.size() ? " and " : ", ").append(nameOf(aspects[i]));
    }
    return text;
}

std::vector<const Run*> Comparison::runs() const {
    std::vector<const Run*> all;
    if (baseline != nullptr) {
        all.push_back(baseline);
    }
    for (const auto& row : rows) {
        if (row.run != baseline) {
            all.push_back(row.run);
        }
    }
    return all;
}

std::vector<Aspect> Comparison::differs() const {
    std::set<Aspect> all;
    for (const auto& row : rows) {
        all.insert(row.differs.begin(), row.differs.end());
    }
    return {all.begin(), all.end()};
}

const Run* runnerUp(const Group& group, RankBy basis) {
    const auto order = group.runsBy(basis);
    return order.size() > 1 && order[1]->rankBy(basis) ? order[1] : nullptr;
}

ComparisonRow compareRun(const Run& run, const Run& baseline) {
    ComparisonRow row{&run, run.group == baseline.group, differences(*run.group, *baseline.group)};
    const auto time = run.latencyNs();
    const auto baseTime = baseline.latencyNs();
    const auto& value = run.record->primary;
    const auto& baseValue = baseline.record->primary;
    if (time && baseTime) {
        row.deltaNs = *time - *baseTime;
        if (*time > 0 && *baseTime > 0) {
            row.ratio = *time / *baseTime;
        }
    } else if (value && baseValue && value->metric == baseValue->metric && value->unit == baseValue->unit &&
               baseValue->value != 0) {
        row.ratio = value->value / baseValue->value;
    }
    const auto& score = run.record->solScore;
    const auto& baseScore = baseline.record->solScore;
    if (score && baseScore) {
        row.scoreDelta = *score - *baseScore;
    }
    return row;
}

Comparison compareWithLeader(const Snapshot& snapshot, const Run& run, RankBy basis) {
    const Group& group = *run.group;
    const Run* leader = group.leaderBy(basis);
    return {leader,
            basis,
            group.leaderMissing,
            snapshot.related(group),
            {leader != nullptr ? compareRun(run, *leader) : ComparisonRow{&run}}};
}

Comparison compareRuns(const Snapshot& snapshot, std::span<const Run* const> runs) {
    const Run& baseline = *runs.front();
    Comparison comparison{&baseline, std::nullopt, baseline.group->leaderMissing,
                          snapshot.related(*baseline.group)};
    for (const Run* run : runs.subspan(1)) {
        comparison.rows.push_back(compareRun(*run, baseline));
    }
    return comparison;
}

} // namespace ks
