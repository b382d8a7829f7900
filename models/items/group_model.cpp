#include "models/items/group_model.h"

#include "models/reports/display.h"
#include "models/reports/sheets/catalog_sheets.h"
#include "models/session/qt_text.h"

#include <algorithm>
#include <limits>

namespace ks {
namespace {

/// Lower comes first. Equal keys keep the snapshot's order, by name.
double sortKey(const Group& group, GroupOrder order) {
    constexpr double last = std::numeric_limits<double>::infinity();
    switch (order) {
    case GroupOrder::Featured:
        return (group.scored > 0 ? 0 : 4) + (group.contested ? 0 : 2) + (group.ranked > 0 ? 0 : 1);
    case GroupOrder::MostRuns:
        return -static_cast<double>(group.runs.size());
    case GroupOrder::Fastest:
        return group.leader != nullptr ? group.leader->latencyNs().value_or(last) : last;
    case GroupOrder::BestScore:
        return group.scoreLeader != nullptr ? -group.scoreLeader->record->solScore.value_or(0) : last;
    case GroupOrder::Newest: {
        const auto observed = [](const Run* run) { return run->record->observedAt.time; };
        return -static_cast<double>(
            observed(std::ranges::max(group.runs, {}, observed)).time_since_epoch().count());
    }
    default:
        return 0;
    }
}

} // namespace

GroupModel::GroupModel(const Selection& selection, QObject* parent)
    : TableModel(parent), selection_(selection) {
    connect(&selection, &Selection::changed, this, [this](Selection::Change change) {
        if (change.snapshot) {
            setRows({});
        }
        if (change.filter) {
            rebuild();
        }
    });
    rebuild();
}

void GroupModel::setOrder(GroupOrder order) {
    order_ = order;
    rebuild();
}

void GroupModel::rebuild() {
    const auto sorted = [found = selection_.found(), order = order_] {
        std::vector<std::pair<double, const Group*>> keyed;
        keyed.reserve(found.matches->groups.size());
        for (const Group* group : found.matches->groups) {
            keyed.emplace_back(sortKey(*group, order), group);
        }
        std::ranges::sort(keyed);
        std::vector<const Group*> groups(keyed.size());
        std::ranges::transform(keyed, groups.begin(), [](const auto& entry) { return entry.second; });
        return groups;
    };
    sorting_.run(sorted, [this](std::vector<const Group*> groups) { setRows(std::move(groups)); });
}

void GroupModel::setRows(std::vector<const Group*> groups) {
    beginResetModel();
    groups_ = std::move(groups);
    endResetModel();
}

Sheet GroupModel::sheet() const {
    return groupsSheet(groups_);
}

Cell GroupModel::cell(int row, int column) const {
    const Group& group = groupAt(row);
    switch (column) {
    case Title:
        return {shown(group.title),
                QStringList{shown(group.title), shown(group.operation.value_or("")),
                            shown(group.workloadText()), shown(joined({group.setupLabel, runCount(group)}))}
                    .join('\n')};
    case Operation:
        return {shown(group.operation.value_or(""))};
    case Workload:
        return {shown(group.workloadText())};
    case Setup:
        return {shown(group.setupLabel)};
    case Runs:
        return {toQt(runCount(group))};
    case Best:
        if (group.leader != nullptr) {
            return {toQt(formatPrimary(*group.leader))};
        }
        return {.text = group.leaderMissing ? tr("#1 missing") : tr("unranked"), .tone = Tone::Muted};
    case Score:
        return {group.scoreLeader != nullptr
                    ? toQt(formatScore(group.scoreLeader->record->solScore.value_or(0)))
                    : ""};
    default:
        return {toQt(group.key())};
    }
}

Heading GroupModel::heading(int column) const {
    return {QStringList{tr("Title"), tr("Operation"), tr("Workload"), tr("Setup"), tr("Runs"),
                        tr("Best latency"), tr("Best SOL score"), tr("Comparison key")}
                .at(column)};
}

} // namespace ks
