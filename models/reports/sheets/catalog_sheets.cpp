#include "models/reports/sheets/catalog_sheets.h"

#include "models/base/text.h"
#include "models/catalog/names.h"
#include "models/catalog/openings.h"
#include "models/catalog/ranking.h"
#include "models/reports/comparison_report.h"
#include "models/reports/display.h"
#include "models/reports/sheets/run_columns.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

using namespace field_types;

std::string knownCount(std::int64_t count, const Group& group) {
    return groupedDigits(count) + (group.partial ? " known" : "");
}

std::string lengthText(std::chrono::minutes length) {
    const auto hours = length.count() / 60;
    return hours >= 48  ? counted(hours / 24, "day")
           : hours >= 2 ? counted(hours, "hour")
                        : counted(length.count(), "minute");
}

std::optional<std::int64_t> ageInDays(const Run& run, Time now) {
    const auto observed = run.observedAt();
    return observed ? std::optional(std::max<std::int64_t>(
                          0, std::chrono::floor<std::chrono::days>(now - observed->time).count()))
                    : std::nullopt;
}

} // namespace

Sheet runsSheet(std::string title, std::vector<const Run*> runs) {
    SheetOf sheet(std::move(title), std::move(runs));
    sheet.about(std::identity());
    for (const auto& field : runFields()) {
        sheet.with(runColumn(field.name, ""));
    }
    const auto show = [&](std::string_view name, const char* heading) {
        sheet.add("", heading, runField(name).type,
                  [get = runField(name).get](const Run* run) { return get(*run); });
    };
    show("digest", "Run");
    show("group", "Group");
    show("rank", "Rank");
    show("latencyNs", "Latency");
    sheet.shownAs([](const Run* run) { return formatPrimary(*run); });
    show("solScore", "SOL");
    show("status", "Status");
    show("observedAt", "Observed");
    show("author", "Author");
    sheet.add("", "Setup", Text, [](const Run* run) { return run->group->setupLabel; });
    show("operation", "Operation");
    sheet.add("", "Implementation", Text, [](const Run* run) { return distinctImplementationName(*run); });
    return sheet.done();
}

Sheet groupsSheet(std::vector<const Group*> groups) {
    SheetOf sheet("Comparison groups", std::move(groups));
    for (const auto& field : groupFields()) {
        sheet.add(std::string(field.name), "", field.type,
                  [get = field.get](const Group* group) { return get(*group); });
    }
    return sheet.about([](const Group* group) { return group->runs.front(); })
        .add("", "Key", Hash, &Group::hash)
        .add("", "Runs", Count, [](const Group* group) { return group->runs.size(); })
        .shownAs([](const Group* group) { return knownCount(std::ssize(group->runs), *group); })
        .add("bestLatencyNs", "Best", Nanoseconds,
             [](const Group* group) { return figureValue(group->leader, RankBy::Latency); })
        .shownAs([](const Group* group) { return figureOf(group->leader, RankBy::Latency); })
        .add("bestSolScore", "", Score,
             [](const Group* group) { return figureValue(group->scoreLeader, RankBy::Score); })
        .add("label", "", Text, &Group::label)
        .add("current", "", Flag, &Group::current)
        .add("", "#1 by latency", Text,
             [](const Group* group) {
                 return group->leader != nullptr ? authorName(*group->leader)
                        : group->leaderMissing   ? std::optional<std::string>("(not in the library)")
                                                 : std::nullopt;
             })
        .add("", "Setup", Text, &Group::setupLabel)
        .add("", "Operation", Text, &Group::operation)
        .add("", "Workload", Text, &Group::workloadText)
        .done();
}

Sheet comparisonSheet(const Comparison& comparison) {
    std::vector<ComparisonRow> rows;
    if (comparison.baseline != nullptr) {
        rows.push_back(compareRun(*comparison.baseline, *comparison.baseline));
    }
    std::ranges::copy_if(comparison.rows, std::back_inserter(rows),
                         [&](const ComparisonRow& row) { return row.run != comparison.baseline; });
    const auto verdict =
        comparison.rows.size() == 1 ? verdictOf(comparison, comparison.rows.front()).line() + "." : "";
    return SheetOf(comparison.againstLeader
                       ? "Comparison with #1 by " + std::string(nameOf(*comparison.againstLeader))
                       : "Comparison with the first run",
                   std::move(rows))
        .about(&ComparisonRow::run)
        .with(runColumn("digest", "Run", "run"))
        .add("baseline", "", Flag,
             [baseline = comparison.baseline](const ComparisonRow& row) { return row.run == baseline; })
        .with(authorColumn)
        .with(groupColumns)
        .with(latencyColumn("Latency"))
        .add("ratio", "Ratio", Ratio, &ComparisonRow::ratio)
        .add("deltaNs", "Difference", Nanoseconds, &ComparisonRow::deltaNs)
        .with(runColumn("solScore", "SOL"))
        .add("scoreDelta", "SOL difference", Score, &ComparisonRow::scoreDelta)
        .add("comparable", "Comparable", Flag, &ComparisonRow::comparable)
        .add("differs", "", Text,
             [](const ComparisonRow& row) {
                 return row.differs.empty() ? std::nullopt : std::optional(listAspects(row.differs));
             })
        .done(joined({verdict, incomparabilityText(comparison)}, " "));
}

std::string historyLine(const Group& group) {
    const auto holders = recordHistory(group);
    if (holders.empty()) {
        return group.leaderMissing ? missingLeaderText(group) + " So it has no record history."
               : group.leader != nullptr
                   ? "The official ranking gives no dates, so this group has no record history."
                   : "No run of this group can be ranked, so it has no record.";
    }
    const Run& first = *holders.front();
    const Run& last = *holders.back();
    const auto saved = RecordEvent{&last, &first}.improvementPercent();
    const auto story =
        holders.size() == 1
            ? fmt::format("The first record is {}, of {}.", formatPrimary(first),
                          first.record->observedAt.date())
            : fmt::format("The record fell {}, from {} on {} to {} on {}{}.",
                          holders.size() == 2 ? "once" : counted(std::ssize(holders) - 1, "time"),
                          formatPrimary(first), first.record->observedAt.date(), formatPrimary(last),
                          last.record->observedAt.date(),
                          saved ? ": " + formatPercent(*saved / 100) + " lower" : "");
    const auto ending = last.rank != 1 ? fmt::format("An entry without a date has beaten it, at {}.",
                                                     formatPrimary(*group.leader))
                        : group.knownUntil > last.record->observedAt.time
                            ? fmt::format("It still stood on {}.", Instant::at(group.knownUntil).date())
                            : "";
    return joined({story, ending,
                   group.partial || group.ranking != nullptr
                       ? "Only the dated entries that the library knows are counted."
                       : ""},
                  " ");
}

Sheet historySheet(std::span<const Group* const> groups) {
    const Group* one = groups.size() == 1 ? groups.front() : nullptr;
    SheetOf sheet(one != nullptr ? joined({"Record history", one->label()}) : "Record history",
                  recordEvents(groups));
    sheet.about(&RecordEvent::run)
        .with(runColumn("digest", "Run", "run"))
        .add("previous", "", Hash, &RecordEvent::previous)
        .with(runColumn("observedAt", "Observed (UTC)"))
        .shownAs([](const RecordEvent& event) {
            return replaced(event.run->record->observedAt.text().substr(0, 16), "T", " ");
        })
        .with(authorColumn)
        .with(latencyColumn("Record"))
        .add("improvementPercent", "Time saved", Percent, &RecordEvent::improvementPercent,
             "Against the record before it")
        .add(
            "heldMinutes", "Held for", Count,
            [](const RecordEvent& event) {
                const auto held = event.held();
                return held ? std::optional(held->count()) : std::nullopt;
            },
            "Until it fell, or until the last day that the library knows of")
        .shownAs([](const RecordEvent& event) {
            const auto held = event.held();
            return !held ? std::string(missingValue)
                         : lengthText(*held) + (event.next == nullptr ? " or more" : "");
        })
        .with(one != nullptr ? runColumn("group", "") : groupColumns);
    return one != nullptr ? sheet.done(historyLine(*one), historyLine(*one))
                          : sheet.done("", "No group has a record.");
}

Sheet scalingSheet(const Scaling& scaling) {
    std::vector<ScalingPoint> points;
    for (const auto& line : scaling.lines) {
        points.insert(points.end(), line.begin(), line.end());
    }
    std::ranges::stable_sort(points, {}, [](const ScalingPoint& point) {
        return std::tuple(point.at, point.run->group, point.run->latencyNs());
    });
    return SheetOf(joined({"Scaling", scaling.group->title, scaling.group->setupLabel}), std::move(points))
        .about(&ScalingPoint::run)
        .with(runColumn("digest", "Run", "run"))
        .with(runColumn("group", ""))
        .add("axis", "", Text, [axis = scaling.axis](const ScalingPoint&) { return axis; })
        .add("axisValue", scaling.axis, Count, &ScalingPoint::at)
        .with(runColumn("author", ""))
        .with(runColumn("implementation", ""))
        .add("", "Implementation", Text, [](const ScalingPoint& point) { return runLabel(*point.run); })
        .with(latencyColumn("Latency"))
        .with(runColumn("rank", "Rank"))
        .add("workload", scaling.holdsOthers || scaling.axes.size() == 1 ? "" : "Case", Text,
             [](const ScalingPoint& point) { return point.run->group->workloadLabel; })
        .done(scaling.note, scaling.note);
}

Sheet openingsSheet(std::span<const Group* const> groups, RankBy basis, Time now) {
    const bool byScore = basis == RankBy::Score;
    return SheetOf("Openings", openingsOf(groups, basis))
        .about(&Opening::leader)
        .with(runColumn("digest", "Run", "run"))
        .with(groupColumns)
        .with(runColumn("author", "Holder"))
        .with(latencyColumn(byScore ? "Latency" : "Record"))
        .add("marginPercent", "Margin", Percent, &Opening::marginPercent,
             byScore ? "How much lower the next other author scores"
                     : "How much more time the next other author takes")
        .shownAs([](const Opening& opening) {
            const auto margin = opening.marginPercent;
            return margin >= 0.1 && margin < 10 ? fmt::format("{:.2f}%", *margin)
                                                : displayText(fieldValue(margin), Percent);
        })
        .add("challenger", "", Hash, &Opening::challenger)
        .add("challengerAuthor", "Next author", Text,
             [](const Opening& opening) { return authorOf(opening.challenger); })
        .add(
            "bestSolScore", "Best SOL", Score,
            [](const Opening& opening) {
                return figureValue(opening.leader->group->scoreLeader, RankBy::Score);
            },
            "The further below 1, the more room is left to the hardware bound")
        .add(
            "ageDays", "Age", Count,
            [now](const Opening& opening) { return ageInDays(*opening.leader, now); },
            "Since the record was observed")
        .shownAs([now](const Opening& opening) {
            const auto days = ageInDays(*opening.leader, now);
            return days ? counted(*days, "day") : std::string(missingValue);
        })
        .add("entrants", "Entrants", Count, &Opening::entrants, "The authors who rank in the group")
        .shownAs([](const Opening& opening) { return knownCount(opening.entrants, *opening.leader->group); })
        .add("partial", "", Flag, [](const Opening& opening) { return opening.leader->group->partial; })
        .done(fmt::format("Records by {}. A narrow margin means a close race; a low SOL score, a great age "
                          "or few entrants mean room that nobody has taken.",
                          nameOf(basis)),
              fmt::format("The search selects no group that has a #1 by {}.", nameOf(basis)));
}

} // namespace ks
