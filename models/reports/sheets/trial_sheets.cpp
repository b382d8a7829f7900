#include "models/reports/sheets/trial_sheets.h"

#include "models/base/text.h"
#include "models/catalog/names.h"
#include "models/reports/display.h"
#include "models/reports/placing_text.h"
#include "models/reports/trial_comparison_text.h"
#include "models/reports/trial_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

namespace ks {
namespace {

using namespace field_types;

/// A row's cells are asked for one after another, and all come from the same work.
template <class Row>
class RecentRows {
public:
    explicit RecentRows(std::function<Row(std::size_t)> make) : make_(std::move(make)) {}

    std::shared_ptr<const Row> at(std::size_t item) {
        auto& slot = slots_[item % slots_.size()];
        std::unique_lock lock(mutex_);
        if (slot.second && slot.first == item) {
            return slot.second;
        }
        lock.unlock();
        auto row = std::make_shared<const Row>(make_(item));
        lock.lock();
        slot = {item, row};
        return row;
    }

private:
    std::function<Row(std::size_t)> make_;
    std::mutex mutex_;
    std::array<std::pair<std::size_t, std::shared_ptr<const Row>>, 256> slots_;
};

struct VersionChanges {
    std::array<Shift, baselineNames.size()> shifts;
    std::string regression;
};

VersionChanges changesOf(const TrialProgress& progress, std::size_t place) {
    VersionChanges changes;
    for (const Baseline baseline : {Baseline::Previous, Baseline::Best, Baseline::Pinned}) {
        const auto change = progress.changeOf(place, baseline);
        // A mean over some of the cases must not pass for one over all.
        if (change && change->differs.empty() && progress.steps[place].comparable) {
            changes.shifts.at(static_cast<std::size_t>(baseline)) = change->overall;
        }
        if (change && baseline == Baseline::Previous) {
            changes.regression = regressionText(applyGate(*change));
        }
    }
    return changes;
}

std::string listedGeomean(const TrialFigures& figures) {
    if (!figures.cost() || figures.failed > 0) {
        return std::string(missingValue);
    }
    return geomeanText(figures) + (figures.whole() ? "" : " (partial)");
}

std::string verdictWords(const TrialFigures& figures) {
    return std::string(nameOf(verdictOf(figures))) + (figures.implausible() ? ", implausible" : "");
}

std::string projectedText(const TrialFigures& figures) {
    const auto& projection = figures.projection;
    if (!projection || !projection->rank) {
        return std::string(missingValue);
    }
    return (projection->approximate ? "≈ " : "") + placeText(*projection, *projection->rank);
}

} // namespace

Sheet trialsSheet(std::span<const ListedTrialPtr> trials, const AssessorPtr& assessor) {
    const auto recent = std::make_shared<RecentRows<TrialFigures>>([assessor](std::size_t id) {
        return assessor->figuresOf(assessor->trials().find(static_cast<TrialId>(id)));
    });
    const auto assessed = [recent](auto get) {
        return [recent, get](const ListedTrialPtr& trial) {
            return std::invoke(get, *recent->at(static_cast<std::size_t>(trial->id)));
        };
    };
    const auto projected = [&](auto get) {
        return assessed([get](const TrialFigures& figures) {
            return figures.projection ? fieldValue(std::invoke(get, *figures.projection)) : FieldValue();
        });
    };
    return SheetOf("My results", std::vector(trials.begin(), trials.end()))
        .creditedTo(assessed([](const TrialFigures& a) {
            return a.projection && a.projection->group->source != nullptr
                       ? std::vector{a.projection->group->source}
                       : std::vector<const Source*>();
        }))
        .add("id", "No.", Count, &TrialHead::id)
        .shownAs([](const ListedTrialPtr& trial) { return std::to_string(trial->id); })
        .add("name", "Trial", Text, &TrialHead::title)
        .add("operation", "Operation", Text, &TrialHead::operation)
        .shownAs([assessor](const ListedTrialPtr& trial) { return assessor->linkOf(trial)->problemName; })
        .add("solution", "", Text, &TrialHead::solution)
        .add("gpu", "GPU", Text, &TrialHead::gpu)
        .shownAs([](const ListedTrialPtr& trial) {
            return shortGpuName(trial->gpu.value_or(std::string(missingValue)));
        })
        .add("cases", "", Count, assessed([](const TrialFigures& a) { return a.listed->cases.size(); }))
        .add("passed", "Passed", Count, assessed(&TrialFigures::passed))
        .shownAs(assessed([](const TrialFigures& a) {
            return fmt::format("{}/{}",
                               a.passed == 0 && a.unchecked > 0 ? std::string(missingValue)
                                                                : std::to_string(a.passed),
                               a.listed->cases.size());
        }))
        .add("verdict", "Verdict", Text, assessed(verdictOf))
        .shownAs(assessed(verdictWords))
        .add("geomeanNs", "Geomean", Nanoseconds, assessed(&TrialFigures::geomeanNs),
             "The geometric mean of its cases, as measured. A trial with failed or missing ones sorts last")
        .shownAs(assessed(listedGeomean))
        .sortingOnly(assessed(&TrialFigures::whole))
        .add("complete", "", Flag, assessed(&TrialFigures::complete))
        .add("solScore", "SOL", Score, assessed(&TrialFigures::solScore),
             "From your times, after calibration")
        .add("fasterCases", "", Count, assessed(&TrialFigures::fasterCases))
        .add("projectedRank", "Projected", Count, projected(&Projection::rank),
             "Where it would stand by latency. Never an official rank")
        .shownAs(assessed(projectedText))
        .add("projectedScoreRank", "", Count, projected(&Projection::scoreRank))
        .add("projectedAtLeast", "", Flag, projected(&Projection::atLeast))
        .add("ratioToLeader", "vs #1", Ratio, projected(&Projection::ratioToLeader),
             "Its time ÷ that of #1 by latency")
        .add("calibration", "", Number, assessed([](const TrialFigures& a) { return a.options.calibration; }))
        .add("missing", "", Text, assessed([](const TrialFigures& a) {
                 const auto missing = missingLine(a);
                 return missing.empty() ? std::nullopt : std::optional(missing);
             }))
        .add("harness", "", Text, &TrialHead::harness)
        .add("timer", "", Text, &TrialHead::timer)
        .add("observedAt", "Date", Date, &TrialHead::observedAt)
        .add("file", "", Text, &TrialHead::file)
        .add("note", "", Text, &TrialHead::note)
        .add("commit", "", Text, &TrialHead::commit)
        .add("sweep", "", Text, &TrialHead::sweep)
        .add("implausible", "", Flag, assessed(&TrialFigures::implausible))
        .add("linkedOperation", "", Text, assessed([](const TrialFigures& a) {
                 return a.link->operation != nullptr ? std::optional(a.link->problemName) : std::nullopt;
             }))
        .add("linkGuessed", "", Flag, assessed([](const TrialFigures& a) { return a.link->guessed(); }))
        .add("pinned", "", Flag, &TrialHead::pinned)
        .add("geomeanThroughput", "", Number, assessed(&TrialFigures::geomeanThroughput))
        .add("throughputUnit", "", Text,
             [](const ListedTrialPtr& trial) {
                 return trial->throughputUnit.isNull() ? FieldValue() : trial->throughputUnit.string();
             })
        .done(
            "Scores and ranks are projected from your own times, and are not official. SOL-ExecBench "
            "locks a B200 at 1,500 MHz: official times have been 1.16 to 1.50 times unlocked ones, so set a "
            "calibration for its problems.",
            "There are no trials. Import traces, a profile or any table of results.");
}

Sheet progressSheet(const ProgressPtr& progress) {
    std::vector<ListedTrialPtr> trials(progress->steps.size());
    std::ranges::transform(progress->steps, trials.begin(), &ProgressStep::trial);
    Sheet sheet = trialsSheet(trials, progress->assessor);
    sheet.title = "Versions of " + progress->subject.link->problemName;
    sheet.note = headlineOf(*progress);
    for (auto& column : sheet.columns) {
        column.heading =
            column.name == "id" || column.name == "name" || column.name == "geomeanNs" ? column.heading : "";
    }
    sheet.columns.insert(sheet.columns.begin(),
                         {.name = "version",
                          .heading = "Version",
                          .type = Count,
                          .help = "Its place by date",
                          .value = [](std::size_t item) { return fieldValue(item + 1); }});
    const auto recent = std::make_shared<RecentRows<VersionChanges>>(
        [progress](std::size_t item) { return changesOf(*progress, item); });
    for (const auto& [baseline, name] : {std::pair{Baseline::Previous, "ratioToPrevious"},
                                         {Baseline::Best, "ratioToBest"},
                                         {Baseline::Pinned, "ratioToPinned"}}) {
        const auto number = static_cast<std::size_t>(baseline);
        const auto shiftOf = [recent, number](std::size_t item) {
            return recent->at(item)->shifts.at(number);
        };
        const bool shown =
            baseline == Baseline::Pinned ? progress->pinned.has_value() : progress->steps.size() > 1;
        sheet.columns.push_back(
            {.name = name,
             .heading = shown ? "vs " + std::string(baselineNames.at(number)) : "",
             .type = Ratio,
             .help = "Of the geometric mean. With repeats, ± gives its interval",
             .value = [shiftOf](std::size_t item) { return fieldValue(shiftOf(item).ratio); },
             .text =
                 [shiftOf, progress, against = baseline, number](std::size_t item) {
                     return progress->baselineOf(item, against) == item
                                ? std::string(baselineNames.at(number))
                                : shiftText(shiftOf(item));
                 }});
        for (const auto& [suffix, end] : {std::pair{"Low", &Interval::low}, {"High", &Interval::high}}) {
            sheet.columns.push_back({.name = std::string(name) + suffix,
                                     .type = Ratio,
                                     .value = [shiftOf, member = end](std::size_t item) {
                                         const auto interval = shiftOf(item).interval;
                                         return interval ? FieldValue(*interval.*member) : FieldValue();
                                     }});
        }
    }
    sheet.columns.push_back({.name = "regressed", .type = Flag, .value = [progress](std::size_t item) {
                                 return FieldValue(progress->steps[item].regressed);
                             }});
    sheet.columns.push_back(
        {.name = "remark",
         .heading = "Remark",
         .help = "▲ marks a regression: over 3% slower than the previous version, or with a case over 10% "
                 "slower, newly failed or missing",
         .value = [recent, progress](std::size_t item) {
             const ProgressStep& step = progress->steps[item];
             const auto figures = progress->assessor->sumsOf(step.trial);
             return FieldValue(
                 joined({step.regressed    ? "▲ " + recent->at(item)->regression
                         : step.comparable ? ""
                         : !withSameTimer(*step.trial, *progress->subject.listed) ? "another timer"
                         : figures.whole()                                        ? "other cases"
                                           : std::string(nameOf(verdictOf(figures))),
                         figures.implausible() ? "implausible" : ""},
                        ", "));
         }});
    sheet.emptyColumnsHidden = true;
    return sheet;
}

std::string headlineOf(const TrialProgress& progress) {
    const auto& steps = progress.steps;
    if (steps.size() == 1) {
        return "This is the only version so far.";
    }
    const auto first = std::ranges::find_if(
        steps, [](const ProgressStep& step) { return step.comparable && step.credible; });
    std::string text = counted(std::ssize(steps), "version") + '.';
    if (progress.best) {
        const ProgressStep& best = steps[*progress.best];
        text += fmt::format(" The best is version {}{}.", *progress.best + 1,
                            &best != &*first
                                ? fmt::format(", {} than version {}", formatPace(*best.cost / *first->cost),
                                              first - steps.begin() + 1)
                                : "");
    }
    const auto count = std::ranges::count(steps, true, &ProgressStep::regressed);
    if (count == 0) {
        return text + " None is a regression.";
    }
    const auto last = static_cast<std::size_t>(
        steps.rend() - std::ranges::find(steps.rbegin(), steps.rend(), true, &ProgressStep::regressed) - 1);
    const auto which = count == 1 ? fmt::format("Version {} regressed", last + 1)
                                  : fmt::format("There are {}, the last in version {}",
                                                counted(count, "regression"), last + 1);
    return fmt::format("{} {}: {}.", text, which, changesOf(progress, last).regression);
}

} // namespace ks
