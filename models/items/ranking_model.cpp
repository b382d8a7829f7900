#include "models/items/ranking_model.h"

#include "models/catalog/comparison.h"
#include "models/catalog/fields.h"
#include "models/catalog/names.h"
#include "models/catalog/ranking.h"
#include "models/reports/display.h"
#include "models/reports/sheets/catalog_sheets.h"
#include "models/session/qt_text.h"

#include <algorithm>

namespace ks {
namespace {

RankBy other(RankBy basis) {
    return basis == RankBy::Score ? RankBy::Latency : RankBy::Score;
}

/// The field behind a column; null for those that follow the ranking itself.
const RunField* fieldOf(int column, RankBy basis) {
    constexpr std::array<std::string_view, RankingModel::ColumnCount> names{
        "",          "author", "implementation", "value",      "",      "solScore",
        "scoreRank", "status", "evidence",       "observedAt", "digest"};
    const auto name = column == RankingModel::OtherRank && basis == RankBy::Score
                          ? "rank"
                          : names.at(static_cast<std::size_t>(column));
    return name.empty() ? nullptr : &runField(name);
}

Cell rankCell(const Run& run, RankBy basis) {
    Cell cell{toQt(missingValue), shown(standingLine(run))};
    if (const auto rank = run.rankBy(basis)) {
        cell.text = QString::number(*rank);
    } else if (const auto published = run.publishedRank();
               published && run.eligible && basis == RankBy::Latency) {
        cell.text = RankingModel::tr("%1 published").arg(*published);
    }
    return cell;
}

Cell gapCell(const Run& run, RankBy basis) {
    const Run* leader = run.group->leaderBy(basis);
    const auto row = leader != nullptr && leader != &run ? compareRun(run, *leader) : ComparisonRow();
    if (basis == RankBy::Score && row.scoreDelta) {
        return {toQt(replaced(formatScore(*row.scoreDelta), "-", "−"))};
    }
    return {toQt(basis == RankBy::Latency && row.ratio ? formatRatio(*row.ratio) : missingValue)};
}

Cell implementationCell(const Run& run) {
    const auto role = roleOf(run);
    return {shown(distinctImplementationName(run) + (role ? " (" + *role + ")" : ""))};
}

} // namespace

RankingModel::RankingModel(Selection& selection, QObject* parent)
    : TableModel(parent), selection_(selection) {
    connect(&selection, &Selection::changed, this, [this](Selection::Change change) {
        if (change.group || change.rankBy) {
            rebuild();
        } else if (change.chosen || change.filter) {
            announceNewCells();
        }
    });
    rebuild();
}

void RankingModel::sort(int column, Qt::SortOrder order) {
    sortColumn_ = column >= 0 && column < ColumnCount ? column : Rank;
    sortOrder_ = order;
    rebuild();
}

void RankingModel::rebuild() {
    const RankBy basis = selection_.usableRankBy();
    const RunField* field = fieldOf(sortColumn_, basis);
    std::vector<std::pair<FieldValue, const Run*>> keyed;
    for (const Run* run :
         selection_.group() != nullptr ? selection_.group()->runsBy(basis) : std::vector<const Run*>()) {
        FieldValue key = field != nullptr ? field->get(*run) : FieldValue(std::ssize(keyed));
        if (auto* text = std::get_if<std::string>(&key);
            text != nullptr && field != nullptr && field->type == FieldType::Text) {
            *text = naturalKey(*text);
        }
        keyed.emplace_back(std::move(key), run);
    }
    std::ranges::stable_sort(keyed, [&](const auto& a, const auto& b) {
        // Missing values go last in either direction.
        if (a.first.index() != b.first.index()) {
            return a.first.index() > b.first.index();
        }
        return sortOrder_ == Qt::AscendingOrder ? a.first < b.first : b.first < a.first;
    });
    beginResetModel();
    basis_ = basis;
    runs_.clear();
    for (const auto& entry : keyed) {
        runs_.push_back(entry.second);
    }
    endResetModel();
}

QList<int> RankingModel::idleColumns() const {
    QList<int> idle;
    const auto idleIf = [&](int column, auto saysNothing) {
        if (std::ranges::all_of(runs_, saysNothing)) {
            idle << column;
        }
    };
    // The author and the date have columns of their own.
    idleIf(Implementation, [](const Run* run) {
        const auto text = implementationCell(*run).text;
        return text == shown(authorName(*run)) ||
               text == shown(joined({authorName(*run), run->record->observedAt.date()}));
    });
    idleIf(Latency, [](const Run* run) { return !run->record->primary; });
    idleIf(Gap, [](const Run* run) { return run->group->leader == nullptr || run->group->runs.size() == 1; });
    idleIf(Score, [](const Run* run) { return !run->record->solScore; });
    idleIf(OtherRank, [](const Run* run) { return !run->scoreRank; });
    idleIf(Status, [](const Run* run) { return run->eligible && run->boundCheck == BoundCheck::Passed; });
    idleIf(Observed, [](const Run* run) { return run->listedOnly; });
    idleIf(Evidence, [](const Run* run) { return run->evidence == ks::Evidence::Reported; });
    return idle;
}

Sheet RankingModel::sheet() const {
    const Group* group = selection_.group();
    return runsSheet(group != nullptr ? joined({"Ranking", group->label()}) : "Ranking", runs_);
}

Cell RankingModel::content(const Run& run, int column) const {
    switch (column) {
    case Rank:
        return rankCell(run, basis_);
    case Gap:
        return gapCell(run, basis_);
    case Author:
        return {shown(authorName(run)),
                run.author != nullptr ? shown(joined({run.author->name, run.author->project.value_or("")}))
                                      : ""};
    case Implementation:
        return implementationCell(run);
    case Latency:
        if (const auto& primary = run.record->primary) {
            return {toQt(formatPrimary(run)),
                    toQt(displayText(run, runField("value")) + " " + primary->unit.string())};
        }
        break;
    case Status:
        if (!run.eligible) {
            const auto reason = run.record->status != ks::Status::Passed
                                    ? statusText(run.record->status)
                                    : replaced(lowered(ineligibilityCodes(run).front()), "_", " ");
            return {.text = toQt("✗ " + reason), .toolTip = toQt(standingLine(run)), .tone = Tone::Bad};
        }
        if (run.boundCheck == BoundCheck::Below) {
            return {tr("! below bound"),
                    tr("Faster than the problem's smallest bound, which is an estimate")};
        }
        break;
    case Observed:
        return run.listedOnly
                   ? Cell{toQt(missingValue), tr("The official ranking gives no dates")}
                   : Cell{toQt(run.record->observedAt.date()), toQt(run.record->observedAt.text())};
    case Digest:
        if (run.listedOnly) {
            return {toQt(missingValue)};
        }
        return {.text = toQt(run.digest().brief()),
                .toolTip = toQt(run.digest().text()),
                .copyText = toQt(run.digest().text()),
                .monospace = true};
    default:
        break;
    }
    return {shown(displayText(run, *fieldOf(column, basis_)))};
}

Cell RankingModel::cell(int row, int column) const {
    const Run& run = runAt(row);
    Cell cell = content(run, column);
    cell.strong = run.rankBy(basis_) == 1 && (column == Rank || column == Author ||
                                              column == (basis_ == RankBy::Score ? Score : Latency));
    if (column == Rank) {
        cell.checked = selection_.isChosen(run);
    }
    // While the snapshot changes, the rows can be older than the filter.
    const bool current = run.group == selection_.group();
    if (cell.tone == Tone::Normal && (column == Observed || (current && !selection_.matches(run)))) {
        cell.tone = Tone::Muted;
    }
    return cell;
}

Heading RankingModel::heading(int column) const {
    const bool byScore = basis_ == RankBy::Score;
    const bool timed = runs_.empty() || runs_.front()->latencyNs();
    switch (column) {
    case Rank:
        return {tr("Rank"),
                tr("By %1. Tick 2 to 8 runs, of any groups, to compare them.").arg(toQt(nameOf(basis_)))};
    case Author:
        return {tr("Author")};
    case Implementation:
        return {tr("Implementation")};
    case Latency:
        return {timed ? tr("Latency") : tr("Value"), tr("The primary measurement. Lowest ranks first."),
                true};
    case Gap:
        return {tr("vs #1"), byScore ? tr("SOL score minus #1's") : tr("Latency divided by #1's"), true};
    case Score:
        return {tr("SOL"), tr("0.5 is as fast as the scoring baseline, and 1 is the hardware bound."), true};
    case OtherRank:
        return {byScore ? tr("Latency rank") : tr("SOL rank"),
                tr("The rank by %1").arg(toQt(nameOf(other(basis_)))), true};
    case Status:
        return {tr("Status")};
    case Evidence:
        return {tr("Evidence")};
    case Observed:
        return {tr("Observed"), tr("In UTC"), true};
    default:
        return {tr("Digest")};
    }
}

} // namespace ks
