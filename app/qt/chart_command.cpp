#include "app/qt/chart_command.h"

#include "app/cli/commands.h"
#include "app/cli/serving_commands.h"
#include "app/cli/trial_commands.h"
#include "app/qt/picture_options.h"
#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "models/library/trial_store.h"
#include "models/limits/problems.h"
#include "models/serving/cohort_search.h"
#include "models/trials/progress.h"
#include "models/trials/trial_comparison.h"
#include "views/charts/chart_export.h"
#include "views/common/theme.h"
#include "views/plots/group_plots.h"
#include "views/plots/roofline_plots.h"
#include "views/plots/serving_plots.h"
#include "views/plots/speedup_plot.h"
#include "views/plots/trend_plots.h"
#include "views/plots/trial_plots.h"
#include "views/plots/version_plots.h"

#include <fstream>

namespace ks::cli {
namespace {

Outcome<Plot> servingPlotFor(const Invocation& invocation) {
    const auto results = openServing(invocation);
    if (!results) {
        return results.error();
    }
    const auto cohort = cohortNamed(**results, invocation.operands.front());
    if (!cohort) {
        return invocation.fail(cohort.error());
    }
    return invocation.has("--across") ? acrossPlot(**results, **cohort) : cohortPlot(**cohort);
}

Outcome<Plot> speedupPlotFor(const Invocation& invocation) {
    // It stands last, where a lineup has the trial that the others must compare with.
    Invocation ordered = invocation;
    const auto baseline = invocation.option("--baseline").value_or(invocation.operands.front());
    std::erase(ordered.operands, baseline);
    ordered.operands.push_back(baseline);
    if (ordered.operands.size() < 2 || ordered.operands.size() > maxSideBySide) {
        return invocation.fail("a speed-up is of 2 to 8 trials, the baseline among them", Exit::Usage);
    }
    const auto named = assessNamed(ordered);
    if (!named) {
        return named.error();
    }
    const auto lineup = lineUp(named->trials, *named->assessor);
    const auto rows = rowsFor(invocation, lineup);
    return rows ? Outcome<Plot>(speedupPlot(lineup, *rows, lineup.trials.size() - 1)) : rows.error();
}

Outcome<Plot> scalingPlotFor(const Invocation& invocation, const Opened& opened) {
    const auto scaling = scalingFor(invocation, opened, invocation.operands);
    const auto baseline =
        scaling ? invocation.findRuns(opened, invocation.values("--baseline")) : scaling.error();
    if (!baseline) {
        return baseline.error();
    }
    return baseline->empty() ? scalingPlot(*scaling, nullptr)
                             : scalingSpeedupPlot(*scaling, *baseline->front());
}

Outcome<Plot> trialPlotFor(const Invocation& invocation) {
    const auto named = assessNamed(invocation, OtherTrials::Listed);
    if (!named) {
        return named.error();
    }
    const auto& [library, assessor, trials, notebook] = *named;
    const Assessment& own = *trials.back();
    if (invocation.command == "chart limits") {
        const auto load = [&store = library.trials()](TrialId id) {
            const auto found = store.find(id);
            return found ? *found : nullptr;
        };
        return trialRoofline(own, relativesOf(*own.trial, progressOf(own.listed, assessor), load), *assessor,
                             notebook);
    }
    if (invocation.command == "chart side-by-side") {
        const auto lineup = lineUp(trials, *assessor);
        const auto rows = rowsFor(invocation, lineup);
        return rows ? Outcome<Plot>(lineupPlot(lineup, *rows)) : rows.error();
    }
    return trials.size() == 2                    ? comparisonPlot(compareTrials(*trials.front(), own))
           : invocation.command == "chart trial" ? standingPlot(own, *assessor, {})
           : invocation.command == "chart cases"
               ? casesPlot(own)
               : progressPlot(progressOf(own.listed, assessor), own.trial->id,
                              invocation.option("--by") == "version" ? ProgressAxis::Version
                                                                     : ProgressAxis::Date);
}

/// The plots are the window's.
Outcome<Plot> plotFor(const Invocation& invocation) {
    if (invocation.command == "chart serving") {
        return servingPlotFor(invocation);
    }
    if (invocation.command == "chart speedup") {
        return speedupPlotFor(invocation);
    }
    if (invocation.command == "chart trial" || invocation.command == "chart cases" ||
        invocation.command == "chart progress" || invocation.command == "chart side-by-side" ||
        invocation.command == "chart limits") {
        return trialPlotFor(invocation);
    }
    const auto library = invocation.open();
    if (!library) {
        return library.error();
    }
    const Opened& opened = *library;
    if (invocation.command == "chart overview") {
        auto matches = invocation.select(opened, invocation.operands);
        if (!matches) {
            return matches.error();
        }
        return overviewPlot({opened.snapshot, std::make_shared<const Notebook>(opened.notebook),
                             std::make_shared<const Matches>(std::move(*matches)), invocation.rankBy()},
                            nullptr);
    }
    if (invocation.command == "chart scaling") {
        return scalingPlotFor(invocation, opened);
    }
    const auto group = invocation.findGroup(opened, invocation.operands);
    if (!group) {
        return group.error();
    }
    if (invocation.command == "chart roofline") {
        Limits limits(*opened.snapshot, opened.notebook);
        return problemRoofline(factsOf((*group)->operation.value_or(""), *group, limits), limits, nullptr);
    }
    return invocation.command == "chart history" ? historyPlot(**group)
           : invocation.command == "chart group" ? groupPlot(*opened.snapshot, *group)
                                                 : rankingPlot(*group, invocation.rankBy());
}

} // namespace

Exit drawChart(const Invocation& invocation) {
    const auto file = invocation.option("--output");
    if (!file) {
        return invocation.fail("a chart needs --output FILE", Exit::Usage);
    }
    auto picture = pictureFor(invocation);
    if (!picture) {
        return picture.error();
    }
    Theme::instance().setMode(invocation.option("--theme") == "dark" ? Theme::Mode::Dark
                                                                     : Theme::Mode::Light);
    auto plot = plotFor(invocation);
    if (!plot) {
        return plot.error();
    }
    picture->plot = std::move(*plot);
    const auto names = seriesNames(picture->plot);
    for (const auto& renamed : picture->wording.names) {
        if (!names.contains(renamed.first)) {
            return invocation.fail(QString("the chart has no series “%1”. It has: %2")
                                       .arg(renamed.first, names.join("; "))
                                       .toStdString(),
                                   Exit::Usage);
        }
    }

    const auto data = picture->withData
                          ? std::optional(std::filesystem::path(*file).replace_extension(".csv").string())
                          : std::nullopt;
    if (std::string heading;
        data && std::getline(std::ifstream(*data), heading) && !heading.starts_with(plotCsvStart)) {
        return invocation.fail(*data +
                               " is there already, and is no figure's data. Give the figure another name");
    }
    const auto written = exportChart(*picture, *file);
    return written ? invocation.print("Wrote " + joined({*file, data.value_or("")}, " and "),
                                      JsonObject().add("file", *file).add("data", data).text())
                   : invocation.report(written.error());
}

} // namespace ks::cli
