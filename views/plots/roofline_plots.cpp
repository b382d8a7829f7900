#include "views/plots/roofline_plots.h"

#include "models/catalog/names.h"
#include "models/hardware/gpu_identity.h"
#include "models/limits/problems.h"
#include "models/reports/distance_text.h"
#include "models/reports/sheets/sheet_text.h"
#include "models/session/qt_text.h"
#include "models/trials/assessor.h"
#include "models/trials/profile.h"
#include "models/trials/trial_change.h"
#include "views/common/translated.h"
#include "views/plots/looks.h"
#include "views/plots/roofline.h"
#include "views/plots/trial_plot_parts.h"

#include <algorithm>

namespace ks {
namespace {

Series ownLook(const Distance& distance) {
    switch (distance.work ? distance.work->basis : WorkBasis::Estimated) {
    case WorkBasis::Measured:
        return {tr("profiled launch, measured"), {shapes::square, 5, looks::own}};
    case WorkBasis::Stated:
        return {tr("your case, work as stated"), {shapes::triangle, 5.5, looks::own}};
    default:
        return {tr("your case, work estimated"), {shapes::triangle, 5.5, looks::own, Marker::Hollow, 1.4}};
    }
}

/// Returns their sources.
std::set<const Source*> addRuns(Roofline& roofline, std::span<const Group* const> groups,
                                const std::string& gpu, Limits& limits) {
    const Series leader{tr("#1, work estimated"), {shapes::star, 6.5, looks::gold, Marker::Hollow, 1.4}};
    const Series other{
        tr("other runs"), {shapes::circle, 3.4, looks::accent, Marker::Hollow, 1.2}, Emphasis::Muted};
    std::set<const Source*> sources;
    for (const Group* group : groups) {
        Distance distance = ranOn(*group, gpu) ? limits.ofTime(*group, std::nullopt) : Distance();
        for (const Run* run : distance.work ? std::span(group->runs) : std::span<const Run* const>()) {
            distance.timeNs = run->eligible && run->latencyNs() > 0.0 ? run->latencyNs() : std::nullopt;
            roofline.add(run->rank == 1 ? leader : other, distance,
                         {.key = run->digest(),
                          .tip = shown(runLabel(*run)) + '\n' +
                                 shown(joined({group->workloadText(), group->setupLabel}))});
            sources.insert(run->source);
        }
    }
    return sources;
}

void addOwnCases(Roofline& roofline, const Assessment& own, std::optional<PointKey> key) {
    for (std::int64_t place = 0; const auto& item : own.cases) {
        roofline.add(
            ownLook(item.distance), item.distance,
            {.key = key.value_or(place),
             .tip = shown(own.trial->title()) + '\n' + shown(describeParameters(item.parameters)).left(200)});
        ++place;
    }
}

/// By the places of the trial's own cases. Null where one is not listed.
std::vector<const AssessedCase*> inTrialOrder(const Assessment& assessment) {
    std::vector<const AssessedCase*> cases(assessment.trial->cases.size());
    for (const auto& item : assessment.cases) {
        if (item.measured != nullptr) {
            cases.at(static_cast<std::size_t>(item.measured - assessment.trial->cases.data())) = &item;
        }
    }
    return cases;
}

void addLastVersion(Roofline& roofline, const Assessment& last, const Assessment& own) {
    const auto before = inTrialOrder(last);
    const auto now = inTrialOrder(own);
    for (const auto& [first, second] : pairTrials(last, own)) {
        if (first && second) {
            const AssessedCase& item = *before.at(*first);
            roofline.add({{}, {shapes::circle, 2, looks::own}, Emphasis::Muted}, item.distance,
                         {.tip = shown(last.trial->title()) + '\n' +
                                 shown(describeParameters(item.parameters)).left(200)});
            roofline.addArrow(item.distance, now.at(*second)->distance);
        }
    }
}

void addLaunches(Roofline& roofline, const Trial& trial, const Assessment& profile) {
    const auto launches = inTrialOrder(profile);
    for (const auto& attached : trial.launches) {
        if (attached.profile == profile.trial->id && attached.launch < std::ssize(launches)) {
            const AssessedCase& launch = *launches.at(static_cast<std::size_t>(attached.launch));
            roofline.add(ownLook(launch.distance), launch.distance,
                         {.tip = shown(describeParameters(launch.parameters)).left(200)});
        }
    }
}

} // namespace

Plot problemRoofline(const ProblemFacts& facts, Limits& limits, const Assessment* own) {
    Roofline roofline;
    std::vector<const Group*> groups;
    std::ranges::transform(facts.groups, std::back_inserter(groups), &GroupDistance::group);
    auto sources = addRuns(roofline, groups, facts.gpu, limits);
    for (const auto& item : facts.cases) {
        Distance atBound = item.distance;
        atBound.timeNs = atBound.boundNs;
        roofline.add({tr("a case's official bound"),
                      {shapes::diamond, 3.6, looks::good, Marker::Hollow, 1.1},
                      Emphasis::Muted},
                     atBound, {.tip = tr("The official bound of %1").arg(shown(describeAxes(item.axes)))});
    }
    const bool hasOwn =
        own != nullptr && (facts.gpu.empty() || isSameGpu(own->trial->gpu.value_or(""), facts.gpu));
    if (hasOwn) {
        addOwnCases(roofline, *own, own->trial->id);
    }
    Plot plot = roofline.done();
    const Group* main = facts.headroom.group;
    plot.note = roofline.empty() ? shown(main != nullptr && !facts.headroom.distance.floor
                                             ? noFloorText(facts.headroom.distance)
                                             : "There is no time to chart.")
                : main != nullptr && main->workload != nullptr && main->workload->isSuite
                    ? plot.note + ' ' + tr("A run is one point for its whole suite.")
                    : plot.note;
    plot.note.prepend(main != nullptr && main->runs.front()->fictional()
                          ? tr("This problem is fictional.") + ' '
                          : QString());
    plot.title = tr("Roofline") + " · " +
                 shown(joined({operationTitle(facts.headroom.name), shortGpuName(facts.gpu)}));
    sources.erase(nullptr);
    plot.credit = hasOwn ? creditOf(sources) : shown(creditLine(std::vector(sources.begin(), sources.end())));
    return plot;
}

Plot trialRoofline(const Assessment& own, const TrialRelatives& relatives, const Assessor& assessor,
                   const Notebook& notebook) {
    Roofline roofline;
    addOwnCases(roofline, own, std::nullopt);
    if (roofline.empty()) {
        const auto timed = casesByGain(own);
        return {.note = timed.empty() ? tr("No case has a time.")
                                      : shown(noFloorText(own.cases[timed.front()].distance))};
    }
    if (relatives.lastVersion) {
        addLastVersion(roofline, *withDistances(*assessor.assess(relatives.lastVersion), notebook), own);
    }
    for (const auto& profile : relatives.profiles) {
        addLaunches(roofline, *own.trial, *withDistances(*assessor.assess(profile), notebook));
    }
    Limits limits(*own.snapshot, notebook);
    const KnownOperation* operation = own.link->operation;
    const auto sources = operation != nullptr
                             ? addRuns(roofline, operation->groups, own.trial->gpu.value_or(""), limits)
                             : std::set<const Source*>();
    Plot plot = roofline.done();
    plot.title = tr("Roofline") + " · " +
                 shown(joined({own.trial->title(), own.link->problemName, own.trial->gpu.value_or("")}));
    plot.credit = creditOf(sources);
    return plot;
}

} // namespace ks
