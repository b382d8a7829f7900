#include "views/plots/group_plots.h"

#include "models/catalog/names.h"
#include "models/catalog/ranking.h"
#include "models/catalog/sol_score.h"
#include "models/reports/display.h"
#include "models/reports/sheets/sheet_text.h"
#include "models/session/qt_text.h"
#include "views/common/translated.h"
#include "views/plots/looks.h"

#include <numeric>
#include <set>

namespace ks {
namespace {

/// Nothing for a run that lacks either figure: no score is ever invented.
std::optional<QPointF> positionOf(const Run& run) {
    const auto time = run.latencyNs();
    const auto& score = run.record->solScore;
    return run.eligible && time && score ? std::optional(QPointF(*time, *score)) : std::nullopt;
}

void addMember(Plot& plot, const Run& run, QPointF at, const QString& caption) {
    if (run.scoreRank == 1) {
        plot.add(
            {tr("#1 by score"), {shapes::diamond, 8.5, looks::good, Marker::Hollow, 1.8}, Emphasis::Strong},
            {at, run.digest(), run.rank == 1 ? "" : caption});
    }
    if (run.rank == 1) {
        plot.add(looks::latencyLeader(), {at, run.digest(), caption});
    }
    if (run.rank != 1 && run.scoreRank != 1) {
        plot.add({tr("this group"), {shapes::circle, 4.2, looks::accent}}, {at, run.digest(), caption});
    }
}

QString withFictionalNote(const QString& note, const Group* group) {
    return group != nullptr && group->runs.front()->fictional() ? tr("This group is fictional.") + " " + note
                                                                : note;
}

} // namespace

Plot scorePlot(const Group* group, bool captioned) {
    Plot plot{.x = {&scales::logTime, tr("Latency (log scale)")}, .y = {&scales::linear, tr("SOL score")}};
    plot.addLevel({tr("baseline"), looks::plainStroke}, 0.5);
    if (group == nullptr) {
        return plot;
    }
    for (const Run* run : group->runs) {
        if (const auto at = positionOf(*run)) {
            addMember(plot, *run, *at, captioned ? shown(shortRunLabel(*run)) : "");
        }
    }
    QList<QPointF> front;
    for (const Run* run : paretoFront(*group)) {
        front << positionOf(*run).value();
    }
    plot.addSteps({tr("Pareto front"), {looks::accent}}, front);
    return plot;
}

void addBounds(Plot& plot, const BoardProblem& problem) {
    const LineStyle bound{tr("bound's time"), {looks::good, 1.2, Qt::DashDotLine}};
    for (const auto& [style, times] :
         {std::pair{looks::baselineTime(), &problem.baselinesNs}, {bound, &problem.boundsNs}}) {
        if (const auto time = geometricMean(*times)) {
            plot.addUpright(style, plot.x.inView.emplace_back(*time));
        }
    }
    plot.y.inView.push_back(0.5);
}

PlotAxis primaryAxis(const Group& group) {
    return group.runs.front()->latencyNs()
               ? PlotAxis{&scales::logTime, tr("Latency (log scale)")}
               : PlotAxis{&scales::linear, shown(group.record().primary.value_or(Measurement()).unit)};
}

void label(Plot& plot, const QString& kind, const Group& group) {
    plot.title = kind + " · " + shown(group.label());
    plot.credit = shown(creditLine({&group.source, group.source != nullptr ? 1U : 0U}));
    plot.note = withFictionalNote(plot.note, &group);
}

Plot overviewPlot(const Found& found, const Group* current) {
    Plot plot = scorePlot(current, false);
    const Series others{tr("other groups"), faintDot, Emphasis::Backdrop};
    const Series fictional{tr("fictional"), {shapes::triangle, 4.5, {&Colors::faint}}, Emphasis::Muted};
    std::int64_t count = 0;
    std::set<const Source*> sources{current != nullptr && current->scored > 0 ? current->source : nullptr};
    const auto& groups = found.matches->groups;
    plot.points.reserve(
        std::transform_reduce(groups.begin(), groups.end(), plot.points.size() + 8, std::plus(),
                              [](const Group* group) { return static_cast<std::size_t>(group->scored); }));
    for (const Group* group : groups) {
        for (const Run* run : group->scored > 0 ? std::span(group->runs) : std::span<const Run* const>()) {
            const auto at =
                found.matches->selected[found.snapshot->indexOf(*run)] ? positionOf(*run) : std::nullopt;
            count += at ? 1 : 0;
            sources.insert(at ? run->source : nullptr);
            if (at && group != current) {
                plot.add(run->fictional() ? fictional : others, {*at, run->digest()});
            }
        }
    }
    plot.note =
        plot.points.empty()
            ? tr("The search selects no rankable run with a SOL score. Only SOL-ExecBench publishes them.")
        : count == 0
            ? tr("The search selects no rankable run with a SOL score, so this is the current group alone.")
            : tr("%1. Different problems don't compare: only runs of one group do.")
                  .arg(toQt(counted(count, "scored run")));
    plot.note = withFictionalNote(plot.note, current);
    sources.erase(nullptr);
    plot.title = shown(
        joined({tr("Latency against SOL score").toStdString(), std::string(trimmed(found.matches->query))}));
    plot.credit = shown(creditLine(std::vector(sources.begin(), sources.end())));
    return plot;
}

Plot groupPlot(const Snapshot& snapshot, const Group* group) {
    Plot plot = scorePlot(group, true);
    if (plot.points.empty()) {
        plot.note = tr("This group has no SOL scores. See its ranking chart, or all problems.");
        return plot;
    }
    if (group->problem != nullptr) {
        addBounds(plot, *group->problem);
    }
    const Series otherStack{
        tr("other stack"), {shapes::circle, 4.2, looks::muted, Marker::Hollow, 1.5}, Emphasis::Muted};
    QStringList setups;
    for (const Group* other : snapshot.related(*group)) {
        for (const Run* run : other->runs) {
            if (const auto at = positionOf(*run)) {
                plot.add(otherStack, {*at, run->digest(), shown(shortRunLabel(*run))});
                setups << shown(other->setupLabel);
            }
        }
    }
    setups.removeDuplicates();
    plot.note = setups.isEmpty()
                    ? tr("Up and to the left is better.")
                    : tr("Up and to the left is better. Hollow markers ran on %1, and are not comparable.")
                          .arg(setups.join(", "));
    label(plot, tr("Latency against SOL score"), *group);
    return plot;
}

Plot rankingPlot(const Group* group, RankBy wanted) {
    if (group == nullptr) {
        return {.note = tr("Select a group to see its ranking.")};
    }
    const RankBy basis = group->usable(wanted);
    const bool timed = group->runs.front()->latencyNs().has_value();
    Plot plot{.x = basis == RankBy::Score ? PlotAxis{&scales::linear, tr("SOL score")} : primaryAxis(*group),
              .y = {&scales::rows}};
    for (const Run* run : group->runsBy(basis)) {
        const auto& primary = run->record->primary;
        const auto& score = run->record->solScore;
        if (!run->eligible || !primary || (basis == RankBy::Score && !score)) {
            continue;
        }
        const double x = basis == RankBy::Score ? score.value_or(0)
                         : timed                ? run->latencyNs().value_or(1)
                                                : primary->value;
        const auto rank = run->rankBy(basis);
        const QPointF at(x, plot.y.addRow(shown(shortRunLabel(*run)),
                                          rank ? QString("#%1").arg(*rank) : toQt(missingValue)));
        addMember(plot, *run, at, toQt(basis == RankBy::Score ? formatScore(x) : formatPrimary(*run)));
        if (run == group->leaderBy(basis) && group->ranked > 1) {
            plot.addUpright({tr("level of #1"), looks::leaderStroke}, x);
        }
    }
    plot.note =
        plot.points.empty()
            ? tr("No run of this group can be ranked, so there is nothing to chart. The Run pane says why.")
        : group->scored == 0   ? tr("This group has no SOL scores, so it is ranked by latency alone.")
        : group->leaderMissing ? tr("This group's #1 is not in the library, so these runs have no rank here.")
                               : tr("Ranked by %1.").arg(toQt(nameOf(basis)));
    label(plot, tr("Ranking"), *group);
    return plot;
}

} // namespace ks
