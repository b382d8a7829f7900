#include "runner/jobs/job_keeping.h"

#include "models/base/atomic_file.h"
#include "models/formats/read_trials.h"
#include "models/library/job_store.h"
#include "models/library/library.h"
#include "models/library/trial_store.h"
#include "models/trials/profile.h"
#include "runner/protocol/decoding.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks::runner {
namespace {

/// Under build/, which doesn't travel with later jobs.
Result<std::filesystem::path> saveReport(const JobPlan& plan, const std::string& report,
                                         std::optional<TrialId> trial) {
    const auto folder = (plan.request.harness == HarnessKind::Native ? plan.request.folder
                                                                     : plan.request.solution.parent_path()) /
                        "build";
    std::error_code exists;
    std::filesystem::create_directory(folder, exists);
    const auto file =
        folder / fmt::format("trial-{}-case-{}.ncu-rep", trial.value_or(0), *plan.request.profiledCase);
    const auto written = writeAtomically(file, report);
    return written ? Result<std::filesystem::path>(file) : written.error();
}

Result<TrialId> attachProfile(Library& library, const JobPlan& plan, const std::string& report,
                              const KeptJob& kept) {
    auto read = readTrials(Input::text("ncu's report", report));
    if (read.trials.empty()) {
        return read.problems.empty() ? Problem{.message = "ncu's report holds no launch"}
                                     : read.problems.front();
    }
    Trial& profile = read.trials.front();
    profile.name = fmt::format("{}, case {}", plan.title().substr(0, 150), *plan.request.profiledCase);
    profile.file = kept.reportFile;
    auto id = library.trials().add(profile);
    if (!id || !kept.trial) {
        return id;
    }
    const auto item = std::ranges::find(plan.cases, plan.request.profiledCase, &PlannedCase::number);
    const auto launch = longestLaunch(std::make_shared<const Trial>(std::move(profile))).number;
    const auto attached = library.trials().attach(
        *kept.trial, AttachedLaunch{caseKeyOf({.uuid = item->uuid, .parameters = parametersOf(item->axes)}),
                                    *id, static_cast<std::int64_t>(launch)});
    return attached ? id : attached.error();
}

} // namespace

bool hasAnythingToKeep(const JobPlan& plan, const JobReport& report) {
    return makesATrial(plan, report) || report.profile || !report.kernels.empty() || plan.inSweep;
}

Result<KeptJob> keepJob(Library& library, const JobPlan& plan, const JobReport& report) {
    KeptJob kept{plan.inspectedTrial};
    const auto keep = [&](const auto& result, auto&& place, std::string_view what) {
        if (result) {
            place = *result;
        } else {
            kept.faults.push_back(fmt::format("{} could not be kept. {}", what, placed(result.error())));
        }
    };
    if (makesATrial(plan, report)) {
        const auto id = library.trials().add(trialOf(plan, report));
        if (!id) {
            return id.error();
        }
        kept.trial = *id;
    }
    if (report.profile) {
        keep(saveReport(plan, *report.profile, kept.trial), kept.reportFile, "The profile's file");
        keep(attachProfile(library, plan, *report.profile, kept), kept.profile, "The profile");
    }
    if (plan.inSweep) {
        keep(library.jobs().noteVariant(plan.inSweep->sweep, plan.inSweep->place,
                                        variantOf(plan, report, kept.trial)),
             Done(), "The variant's result");
    } else if (!report.kernels.empty() && !plan.inspectedTrial) {
        keep(library.jobs().noteCompile(plan.request.folder / plan.request.solution, plan.sourceDigest(),
                                        report.kernels),
             kept.earlierKernels, "What it compiled to");
    }
    return kept;
}

SweepVariant variantOf(const JobPlan& plan, const JobReport& report, std::optional<TrialId> trial) {
    SweepVariant variant{plan.request.defines, report.verdict->outcome, report.verdict->message, trial};
    variant.kernels = report.kernels;
    // One that never reached its harness has not been tried.
    variant.outcome = !report.harness && variant.settled() ? Outcome::Unreachable : variant.outcome;
    if (report.geomeanNs() && variant.settled()) {
        variant.gpu = report.device ? std::optional(report.device->name) : std::nullopt;
        variant.timer = report.harness->timer;
        for (const auto& item : plan.cases) {
            const CaseResult* result = report.resultOf(item.number);
            variant.timesNs.push_back(result != nullptr ? result->latencyNs.value_or(0) : 0);
        }
    }
    return variant;
}

Result<Sweep> beginSweep(Library& library, const SweepPlan& plan, bool resumes) {
    Sweep blank = plan.blank();
    const auto unfinished = library.jobs().unfinishedSweep(blank.key);
    if (!unfinished) {
        return unfinished.error();
    }
    return resumes && *unfinished ? **unfinished : library.jobs().addSweep(std::move(blank));
}

} // namespace ks::runner
