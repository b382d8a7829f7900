#include "views/plots/serving_plots.h"

#include "models/reports/serving_report.h"
#include "models/reports/sheets/sheet_text.h"
#include "models/session/qt_text.h"
#include "views/common/translated.h"
#include "views/plots/looks.h"

#include <set>

namespace ks {
namespace {

QString servingTip(const ServingRun& run) {
    return QStringList{shown(runLabel(run)), shown(run.cohort->hardware()), shown(entryText(run)),
                       shown(throughputText(run))}
        .join('\n');
}

QString servingCredit(std::set<const Source*> sources) {
    sources.erase(nullptr);
    return shown(creditLine(std::vector(sources.begin(), sources.end())));
}

} // namespace

Plot cohortPlot(const Cohort& cohort) {
    Plot plot{.x = {&scales::linear, tr("Output tokens per second")},
              .y = {&scales::rows},
              .title = shown(cohort.label())};
    std::set<const Source*> sources;
    for (const ServingRun* run : cohort.runs) {
        if (!run->rank) {
            continue;
        }
        const Marker marker = run->rank == 1 ? Marker{shapes::star, 7.5, looks::gold}
                                             : Marker{shapes::circle, 3, looks::accent};
        plot.add({.marker = marker, .barThickness = 0.55},
                 {{run->throughput().value_or(0),
                   plot.y.addRow(shown(run->record->submitter), QString("#%1").arg(run->rank.value_or(0)))},
                  run->digest(),
                  shown(replaced(throughputText(*run), " tokens/s", "")),
                  servingTip(*run)});
        sources.insert(run->source);
    }
    const auto& entry = cohort.first().record->entry;
    plot.note = plot.points.empty()
                    ? tr("No run of this cohort can be ranked.")
                    : tr("Of the whole system. Longer is better.") +
                          (entry ? ' ' + tr("Division: %1.").arg(shown(entry->division)) : "");
    plot.credit = servingCredit(sources);
    return plot;
}

Plot acrossPlot(const ServingResults& results, const Cohort& cohort) {
    Plot plot{.x = {&scales::logNumber, tr("Output tokens per second (log scale)")},
              .y = {&scales::rows},
              .note = toQt(notComparableAcross),
              .title = shown(joined({cohort.first().benchmark(), cohort.first().scenario(),
                                     "each cohort's best, not comparable"}))};
    const auto cohorts = results.across(cohort);
    std::set<std::string> rounds;
    for (const Cohort* one : cohorts) {
        rounds.insert(one->first().record->round);
    }
    std::set<const Source*> sources;
    for (const Cohort* one : cohorts) {
        const ServingRun& best = one->first();
        if (best.throughput() <= 0) {
            continue;
        }
        const auto hardware = shown(one->hardware());
        const auto known = plot.y.rowRanks.indexOf(hardware);
        const auto round =
            static_cast<std::size_t>(std::distance(rounds.begin(), rounds.find(best.record->round)));
        plot.add({shown(best.record->round), numberedMarker(round)},
                 {.at = {best.throughput().value_or(1),
                         known < 0 ? plot.y.addRow({}, hardware) : static_cast<double>(known)},
                  .key = best.digest(),
                  .tip = servingTip(best)});
        sources.insert(best.source);
    }
    plot.note = plot.points.empty() ? tr("No run of this model and scenario is ranked.") : plot.note;
    plot.credit = servingCredit(sources);
    return plot;
}

} // namespace ks
