#include "models/trials/progress.h"

#include "models/trials/tools.h"

#include <algorithm>
#include <ranges>

namespace ks {
namespace {

void sortByDate(std::vector<ListedTrialPtr>& trials) {
    std::ranges::sort(trials, {},
                      [](const ListedTrialPtr& one) { return std::pair(one->date().time, one->id); });
}

bool timedSameCases(const TrialFigures& trial, const TrialFigures& subject) {
    const auto& cases = trial.listed->cases;
    return trial.cost() && trial.failed == 0 &&
           trial.listed->throughputUnit == subject.listed->throughputUnit &&
           cases.size() == subject.listed->cases.size() &&
           std::ranges::all_of(pairTrials(trial, subject), [&](const CasePair& pair) {
               return pair.first && pair.second &&
                      (cases[*pair.first].measured() ||
                       cases[*pair.first].outcome == subject.listed->cases[*pair.second].outcome);
           });
}

/// The versions of one line.
struct Track {
    std::uint32_t place = 0; ///< Of the one that the next is set against.
    TrialFigures baseline;
    ListedTrialPtr last;

    /// A version that failed or lost cases would hide them from the next. But a second with just the same
    /// cases shows that they were dropped on purpose.
    bool movesOnTo(const TrialFigures& next, const GateResult& result) const {
        if (next.failed > 0) {
            return baseline.failed >= next.failed;
        }
        return next.complete || result.count(Finding::Missing) == 0 ||
               (!baseline.complete && last->parameters.bytes() == next.listed->parameters.bytes());
    }
};

/// Fills in what follows from the versions before each.
void retrace(TrialProgress& progress) {
    auto& steps = progress.steps;
    std::vector<Track> tracks;
    for (std::uint32_t place = 0; place < steps.size(); ++place) {
        ProgressStep& step = steps[place];
        const auto sums = progress.assessor->sumsOf(step.trial);
        step.comparable = withSameTimer(*step.trial, *progress.subject.listed) &&
                          (progress.anyComplete ? sums.complete : timedSameCases(sums, progress.subject));
        step.credible = sums.boundCheck != BoundCheck::FarBelow;
        if (step.comparable) {
            step.cost = sums.complete ? *sums.suiteNs
                                      : *sums.cost() * (sums.geomeanNs ? sums.options.calibration : 1);
            // The same times in another order differ in their last digits.
            step.best =
                step.credible && (!progress.best || *step.cost * (1 + 1e-12) < steps[*progress.best].cost);
        }
        progress.best = step.best ? place : progress.best;
        progress.pinned = step.trial->pinned ? place : progress.pinned;

        const auto track = std::ranges::find_if(
            tracks, [&](const Track& one) { return inSameLine(*one.last, *step.trial); });
        if (track == tracks.end()) {
            if (step.credible) {
                tracks.push_back({place, sums, sums.listed});
            }
            continue;
        }
        const auto result = applyGate(changeBetween(track->baseline, sums));
        step.previous = track->place;
        step.regressed = result.outcome == GateOutcome::Regressed;
        if (step.credible && track->movesOnTo(sums, result)) {
            *track = {place, sums};
        }
        track->last = sums.listed;
    }
}

} // namespace

bool inSameStory(const SuiteLink& a, const SuiteLink& b) {
    return &a == &b || (a.problemKey == b.problemKey && a.gpu == b.gpu);
}

std::vector<Story> storiesOf(const Assessor& assessor) {
    std::vector<Story> stories;
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> places;
    for (const auto& trial : assessor.trials().trials | std::views::reverse) {
        auto link = assessor.linkOf(trial);
        const auto [entry, isNew] = places.try_emplace({link->problemKey, link->gpu.key()}, stories.size());
        (isNew ? stories.emplace_back(Story{std::move(link)}) : stories[entry->second])
            .versions.push_back(trial);
    }
    for (auto& story : stories) {
        sortByDate(story.versions);
    }
    return stories;
}

std::vector<ListedTrialPtr> versionsOf(const SuiteLink& link, const Assessor& assessor) {
    std::vector<ListedTrialPtr> versions;
    std::ranges::copy_if(
        assessor.trials().trials, std::back_inserter(versions),
        [&](const ListedTrialPtr& other) { return inSameStory(*assessor.linkOf(other), link); });
    sortByDate(versions);
    return versions;
}

bool TrialProgress::holdsFor(const TrialFigures& trial) const {
    return inSameStory(*trial.link, *subject.link) && withSameTimer(*trial.listed, *subject.listed) &&
           trial.listed->throughputUnit == subject.listed->throughputUnit &&
           (anyComplete || trial.listed->parameters.bytes() == subject.listed->parameters.bytes());
}

std::optional<std::size_t> TrialProgress::placeOf(TrialId id) const {
    const auto found = std::ranges::find(steps, id, [](const ProgressStep& step) { return step.trial->id; });
    return found != steps.end() ? std::optional<std::size_t>(found - steps.begin()) : std::nullopt;
}

std::optional<std::size_t> TrialProgress::baselineOf(std::size_t place, Baseline baseline) const {
    return baseline == Baseline::Best     ? best
           : baseline == Baseline::Pinned ? pinned
                                          : std::optional<std::size_t>(steps.at(place).previous);
}

std::optional<TrialChange> TrialProgress::changeOf(std::size_t place, Baseline baseline) const {
    const auto other = baselineOf(place, baseline);
    if (!other || other == place) {
        return std::nullopt;
    }
    return changeBetween(assessor->sumsOf(steps[*other].trial), assessor->sumsOf(steps[place].trial));
}

std::optional<std::size_t> TrialProgress::rivalOf(std::size_t place, Baseline baseline) const {
    if (baseline != Baseline::Best) {
        return baselineOf(place, baseline);
    }
    std::optional<std::size_t> fastest;
    for (std::size_t other = 0; other < steps.size(); ++other) {
        if (other != place && steps[other].comparable && steps[other].credible &&
            inSameLine(*steps[other].trial, *steps[place].trial) &&
            (!fastest || steps[other].cost < steps[*fastest].cost)) {
            fastest = other;
        }
    }
    if (const auto previous = steps.at(place).previous; !fastest && previous) {
        // It has gained or lost a case, so the version before it says which cases count.
        const auto earlier = progressOf(steps[*previous].trial, assessor).best;
        return earlier && earlier != place && inSameLine(*steps[*earlier].trial, *steps[place].trial)
                   ? earlier
                   : std::optional<std::size_t>(previous);
    }
    return fastest;
}

TrialProgress progressOf(const ListedTrialPtr& trial, const AssessorPtr& assessor) {
    TrialProgress progress{assessor, assessor->sumsOf(trial)};
    for (auto& version : versionsOf(*progress.subject.link, *assessor)) {
        progress.anyComplete =
            progress.anyComplete || (withSameTimer(*version, *trial) && assessor->sumsOf(version).complete);
        progress.steps.push_back({std::move(version)});
    }
    retrace(progress);
    return progress;
}

} // namespace ks
