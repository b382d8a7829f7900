#include "app/chart/chart_command.h"

#include "app/cli/commands.h"
#include "models/formats/json_writing.h"
#include "models/records/text.h"
#include "views/charts/chart_export.h"
#include "views/charts/plots.h"
#include "views/charts/trend_plots.h"
#include "views/charts/trial_plots.h"
#include "views/common/theme.h"

namespace ks::cli {
namespace {

std::optional<QSize> parseSize(const std::string& text) {
    const auto parts = split(text, "x");
    const auto width = parseInteger(parts.front()).value_or(0);
    const auto height = parseInteger(parts.back()).value_or(0);
    const bool fits = parts.size() == 2 && std::min(width, height) >= 300 && std::max(width, height) <= 4000;
    return fits ? std::optional(QSize(static_cast<int>(width), static_cast<int>(height))) : std::nullopt;
}

Outcome<Plot> trialPlotFor(const Invocation& invocation, const Opened& opened) {
    const auto trials = opened.library.trials();
    const auto named =
        trials ? findTrials(invocation, **trials, invocation.operands) : invocation.report(trials.error());
    if (!named) {
        return named.error();
    }
    Assessor assessor(opened.snapshot, *trials);
    const TrialPtr& trial = named->back();
    return named->size() == 2                    ? comparisonPlot(compareTrials(named->front(), trial))
           : invocation.command == "chart trial" ? standingPlot(assessor.of(trial), assessor)
           : invocation.command == "chart cases" ? casesPlot(*assessor.of(trial))
                                                 : progressPlot(progressOf(trial, assessor), trial->id);
}

/// The plots are the window's.
Outcome<Plot> plotFor(const Invocation& invocation, const Opened& opened) {
    if (invocation.command == "chart trial" || invocation.command == "chart cases" ||
        invocation.command == "chart progress") {
        return trialPlotFor(invocation, opened);
    }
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
    const auto opened = invocation.open();
    const auto plot = opened ? plotFor(invocation, *opened) : opened.error();
    if (!plot) {
        return plot.error();
    }
    const auto written = exportChart({.plot = *plot, .size = *size}, *file);
    return written ? invocation.print("Wrote " + *file, JsonObject().add("file", *file).text())
                   : invocation.report(written.error());
}

} // namespace ks::cli
