#include "views/publishing/trial_page.h"

#include "models/base/text.h"
#include "models/catalog/names.h"
#include "models/reports/sheets/case_sheets.h"
#include "models/reports/sheets/comparison_sheets.h"
#include "models/reports/trial_comparison_text.h"
#include "models/reports/trial_report.h"
#include "models/trials/assessor.h"
#include "models/trials/shareable.h"
#include "views/charts/figure.h"
#include "views/plots/run_tips.h"
#include "views/plots/speedup_plot.h"
#include "views/plots/trial_plots.h"
#include "views/plots/version_plots.h"
#include "views/publishing/web_chart.h"

#include <fmt/format.h>

namespace ks {
namespace {

/// Its reader is not its author.
void addOwnChart(WebPage& page, const Plot& plot, const Assessor& assessor) {
    addChart(page, reworded(plot, {.impersonal = true}), [&](const PointKey& key) {
        return tipOfRunOrTrial(assessor, key).replace("Your trial", "Trial");
    });
}

std::string headingOf(const Trial& trial) {
    return fmt::format("Trial {}: {}", trial.id, trial.title());
}

/// Only what is known to name no path and no tolerance.
std::vector<ReportRow> factsToSend(const Trial& trial, bool withSource) {
    std::set<std::string> wanted{"operation", "solution", "GPU", "measured", "harness", "timer", "commit"};
    if (withSource) {
        wanted.insert({"compiler flags", "sweep", "from"});
    }
    std::vector<ReportRow> rows;
    for (const auto& fact : trialFacts(trial)) {
        if (wanted.erase(fact.name) > 0 || std::ranges::count(trial.libraries, fact) > 0) {
            rows.push_back({fact.name, fact.text});
        }
    }
    return rows;
}

void addSideBySide(WebPage& page, const std::vector<AssessmentPtr>& trials, const Assessor& assessor) {
    page.addSection("Side by side");

    if (trials.size() == 2) {
        const auto comparison = compareTrials(*trials.front(), *trials.back());
        addOwnChart(page, comparisonPlot(comparison), assessor);
        page.addTable(trialComparisonSheet(comparison));
    } else {
        // A lineup's last trial sets the standard.
        auto ordered = trials;
        std::ranges::rotate(ordered, ordered.begin() + 1);
        const auto lineup = lineUp(ordered, assessor);
        addOwnChart(page, speedupPlot(lineup, lineup.rows, trials.size() - 1), assessor);
        page.addTable(lineupSheet(lineup, lineup.rows));
    }
}

void addTrial(WebPage& page, const AssessmentPtr& own, const Assessor& assessor, bool withSource) {
    const Trial& trial = *own->trial;
    const auto report = trialReport(*own);
    page.addSection(headingOf(trial));
    for (const auto& line :
         {report.verdict, report.figures, report.rank, report.latencyGap, report.scoreGap}) {
        page.addParagraph(line);
    }
    for (const auto& warning : report.warnings) {
        page.addNote(replaced(warning, " Choose the link to confirm or change it.", ""));
    }
    page.addNote(replaced(report.caveat, "Your calibration", "The calibration"));
    addOwnChart(page, casesPlot(*own), assessor);
    page.addTable(casesSheet(own));
    auto facts = factsToSend(trial, withSource);
    if (const Group* group = own->group()) {
        facts.push_back({"projected onto", group->label()});
        facts.push_back({"that group's key", group->key()});
        facts.push_back({"its #1's digest", group->leader->listedOnly ? "" : group->leader->digest().text()});
        page.credit(group->source);
    }
    page.credit(own->link->operation != nullptr && !own->link->operation->groups.empty()
                    ? own->link->operation->groups.front()->source
                    : nullptr);
    const auto sources = shareableSources(trial);
    for (const auto& file : sources) {
        facts.push_back({withSource ? file.path : "a source's digest", Digest::of(file.content).text()});
    }
    page.addFacts(facts);
    for (const auto& file : withSource ? sources : std::vector<SourceFile>()) {
        page.addSubsection(file.path);
        page.addCode(file.content);
    }
}

} // namespace

Result<WebPage> trialsPage(const std::vector<AssessmentPtr>& trials, const Assessor& assessor,
                           const PageOptions& options) {
    if (trials.empty() || trials.size() > maxSideBySide) {
        return Problem{.message = fmt::format("a page is of 1 to {} trials", maxSideBySide)};
    }
    std::set<std::string> problems;
    for (const auto& own : trials) {
        problems.insert(operationTitle(own->link->problemName));
    }
    WebPage page(options.title.empty()
                     ? "Own measurements: " + joined({problems.begin(), problems.end()}, ", ")
                     : options.title);
    for (const auto& own : trials) {
        const auto report = trialReport(*own);
        page.addAnswer(
            joined({headingOf(*own->trial), own->whole() && own->unchecked == 0 ? "" : report.verdict,
                    report.figures, own->implausible() ? "implausible: faster than the hardware allows" : "",
                    own == trials.front() ? "" : headlineOf(compareTrials(*trials.front(), *own))}));
    }
    if (trials.size() > 1) {
        addSideBySide(page, trials, assessor);
    }
    for (const auto& own : trials) {
        addTrial(page, own, assessor, options.withSource);
    }
    page.addSection("Method");
    page.addParagraph(
        "These are the author's own measurements, not official results. A case's time is its median, or "
        "else its mean, and a trial's is the geometric mean of its cases. A rank is a projection: it "
        "says where the trial would stand, had the leaderboard measured the same times.");
    return page;
}

} // namespace ks
