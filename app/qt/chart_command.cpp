#include "app/qt/chart_command.h"

#include "app/cli/commands.h"
#include "app/cli/trial_commands.h"
#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "models/library/trial_store.h"
#include "models/limits/problems.h"
#include "models/trials/progress.h"
#include "models/trials/trial_comparison.h"
#include "views/charts/chart_export.h"
#include "views/common/theme.h"
#include "views/plots/group_plots.h"
#include "views/plots/roofline_plots.h"
#include "views/plots/trend_plots.h"
#include "views/plots/trial_plots.h"
#include "views/plots/version_plots.h"

namespace ks::cli {
namespace {

std::optional<QSize> parseSize(const std::string& text) {
    const auto parts = split(text, "x");
    const auto width = parseInteger(parts.front()).value_or(0);
    const auto height = parseInteger(parts.back()).value_or(0);
    const bool fits = parts.size() == 2 && std::min(width, height) >= 300 && std::max(width, height) <= 4000;
    return fits ? std::optional(QSize(static_cast<int>(width), static_cast<int>(height))) : std::nullopt;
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
        const auto scaling = scalingFor(invocation, opened, invocation.operands);
        return scaling ? Outcome<Plot>(scalingPlot(*scaling, nullptr)) : scaling.error();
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
    const auto size =
        invocation.has("--size") ? parseSize(*invocation.option("--size")) : ChartPicture().size;
    if (!file || !size) {
        return invocation.fail(file ? "--size takes WIDTHxHEIGHT, each from 300 to 4000"
                                    : "a chart needs --output FILE",
                               Exit::Usage);
    }
    Theme::instance().setMode(invocation.option("--theme") == "dark" ? Theme::Mode::Dark
                                                                     : Theme::Mode::Light);
    const auto plot = plotFor(invocation);
    if (!plot) {
        return plot.error();
    }
    const auto written = exportChart({.plot = *plot, .size = *size}, *file);
    return written ? invocation.print("Wrote " + *file, JsonObject().add("file", *file).text())
                   : invocation.report(written.error());
}

} // namespace ks::cli
