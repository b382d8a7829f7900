#include "runner/jobs/job_trial.h"

#include "models/base/text.h"
#include "models/formats/solution_file.h"
#include "models/reports/display.h"
#include "models/reports/sheets/job_sheets.h"
#include "models/trials/suite_link.h"
#include "runner/jobs/sol_variant.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace ks::runner {
namespace {

constexpr std::size_t maxFilesListed = 20;

std::string toleranceText(const JobPlan& plan) {
    std::set<std::string> texts;
    bool official = true;
    for (const auto& item : plan.cases) {
        const Tolerance& one = item.tolerance;
        texts.insert(fmt::format("atol {:g}, rtol {:g}, {:g}% must match{}", one.atol, one.rtol,
                                 100 * one.matchedRatio,
                                 one.maxError ? fmt::format(", no error above {:g}", *one.maxError) : ""));
        official = official && one.official;
    }
    return fmt::format("{} ({})", texts.size() == 1 ? *texts.begin() : "set for each case",
                       official ? "the problem's own" : "unofficial");
}

std::vector<TrialDetail> detailsOf(const JobPlan& plan, const JobReport& report) {
    const Measuring& measuring = plan.request.measuring;
    const bool native = plan.request.harness == HarnessKind::Native;
    const DeviceInfo device = report.device.value_or(DeviceInfo());
    std::vector<TrialDetail> details{
        {"outcome", report.verdict ? report.verdict->message : ""},
        {"timing", report.timerText()},
        {"ran on", plan.request.target.label()},
        {"device", device.label()},
        {"driver", device.driver.value_or("")},
        {"highest SM clock", device.maxClockMhz ? fmt::format("{} MHz", *device.maxClockMhz) : ""},
        {"compiler", report.harness ? report.harness->compiler.value_or("") : ""},
        {"configuration", joined({counted(measuring.warmups, "warm-up"), counted(measuring.samples, "repeat"),
                                  native ? counted(measuring.rounds, "round") + " of inputs" : "",
                                  fmt::format("seed {}", measuring.seed)},
                                 ", ")},
        {"tolerance", toleranceText(plan)},
        {"set-up", plan.request.target.setup},
        {"container", plan.request.target.container}};
    for (const auto& kernel :
         std::span(report.kernels).first(std::min(report.kernels.size(), maxFilesListed))) {
        details.push_back({"kernel " + kernel.name, resourcesText(kernel)});
    }
    std::erase_if(details, [](const TrialDetail& detail) { return detail.text.empty(); });

    // Those that matter most come first, in case there are many.
    std::vector<const JobFile*> files(plan.files->size());
    std::ranges::transform(*plan.files, files.begin(), [](const JobFile& file) { return &file; });
    std::ranges::stable_partition(files, [](const JobFile* file) {
        return file->path == kernelFile || file->path == referenceFile || file->path == problemFile;
    });
    std::string rest;
    for (std::size_t i = 0; i < files.size(); ++i) {
        const Digest digest = Digest::of(files[i]->content);
        if (i < maxFilesListed) {
            details.push_back({files[i]->path, digest.text()});
        } else {
            rest += fmt::format("{}  {}\n", digest.hex(), files[i]->path);
        }
    }
    if (!rest.empty()) {
        details.push_back({"other files", Digest::of(rest).text()});
    }
    return details;
}

/// Of a native job, all the texts that fit, the kernel first. Of sol-execbench's, the solution.
KernelSource sourceOf(const JobPlan& plan) {
    if (plan.request.harness == HarnessKind::SolExecBench) {
        // planJob() has read it once already.
        Solution solution = *solutionOf(plan);
        // A trial's source can be exported, and NVIDIA's reference may not be.
        std::erase_if(solution.files, [&](const SourceFile& file) {
            return !file.content.empty() && trimmed(file.content) == trimmed(*plan.reference);
        });
        return {solution.files, solution.compilerFlags};
    }
    auto files = *plan.files;
    std::ranges::stable_partition(files, [](const JobFile& file) { return file.path == kernelFile; });
    KernelSource source{.compilerFlags = plan.nvccFlags};
    for (const auto& define : plan.request.defines) {
        source.compilerFlags.push_back("-D" + define.text());
    }
    for (std::size_t room = maxSourceBytes; auto& file : files) {
        if (file.content.size() <= room && file.content.find('\0') == std::string::npos) {
            room -= file.content.size();
            source.files.push_back(std::move(file));
        }
    }
    return source;
}

/// The geometric mean over the workload's cases, if each has a case of its own that passed.
std::optional<double> timeOn(const Workload& workload, const Operation* definition, const Trial& trial) {
    std::vector<TrialCase> unused = trial.cases;
    double sum = 0;
    for (const auto& axes : workload.cases.all()) {
        const auto match = std::ranges::find_if(
            unused, [&](const TrialCase& item) { return isCaseOf(item.parameters, axes, definition); });
        if (match == unused.end() || !match->timeNs()) {
            return std::nullopt;
        }
        sum += std::log(*match->timeNs());
        unused.erase(match);
    }
    return std::exp(sum / static_cast<double>(workload.cases.size()));
}

} // namespace

bool makesATrial(const JobPlan& plan, const JobReport& report) {
    return !plan.inspectedTrial &&
           (!plan.inSweep || SweepVariant{.outcome = report.verdict->outcome}.settled()) &&
           std::ranges::any_of(report.results, [](const CaseResult& result) {
               return result.status != Status::IncompleteEvidence;
           });
}

Trial trialOf(const JobPlan& plan, const JobReport& report) {
    Trial trial{{.operation = plan.operation,
                 .solution = plan.title(),
                 .gpu = report.device ? std::optional(report.device->name) : std::nullopt,
                 .observedAt = Instant::at(currentTime()),
                 .commit = plan.commit,
                 .dirty = plan.dirty,
                 .sweep = plan.inSweep ? std::optional(std::to_string(plan.inSweep->sweep)) : std::nullopt,
                 .file = plan.request.folder}};
    auto source = sourceOf(plan);
    trial.sources = std::move(source.files);
    trial.compilerFlags = std::move(source.compilerFlags);
    trial.details = detailsOf(plan, report);
    if (report.harness) {
        trial.harness = report.harness->harness;
        trial.harnessVersion = report.harness->version;
        trial.timer = report.harness->timer;
        for (const auto& [name, version] : report.harness->libraries) {
            trial.libraries.push_back({name, version});
        }
    }
    for (const auto& item : plan.cases) {
        const CaseResult absent{.status = Status::IncompleteEvidence,
                                .message = "The job ended before this case did"};
        const CaseResult* result = report.resultOf(item.number);
        result = result != nullptr ? result : &absent;
        TrialCase& kept = trial.cases.emplace_back(TrialCase{.uuid = item.uuid,
                                                             .parameters = parametersOf(item.axes),
                                                             .status = result->status,
                                                             .medianNs = result->latencyNs,
                                                             .samplesNs = result->samplesNs,
                                                             .log = result->message,
                                                             .throttling = result->clocks.throttling});
        kept.set(quantities::maxAbsoluteError, result->maxAbsoluteError);
        kept.set(quantities::maxRelativeError, result->maxRelativeError);
        kept.set(quantities::smClock, std::optional<double>(result->clocks.smMhz));
    }
    return trial;
}

std::optional<std::string> noteFault(const JobPlan& plan, const Run& run) {
    if (run.fictional()) {
        return "This run is fictional, so it takes no notes";
    }
    if (lowered(run.group->operation.value_or("")) != lowered(plan.operation)) {
        return fmt::format("The job is of {}, and that run is not. Choose a run of that operation",
                           excerpt(plan.operation));
    }
    return std::nullopt;
}

Note noteOn(const Run& run, const Trial& trial) {
    const auto time = run.group->workload != nullptr
                          ? timeOn(*run.group->workload, run.group->definition, trial)
                          : std::nullopt;
    std::vector<std::string> lines{
        fmt::format(
            "Measured {} on {} with {} (timer: {}), as trial {}.", trial.solution,
            trial.gpu.value_or("an unnamed GPU"),
            joined({trial.harness.value_or("an unnamed harness"), trial.harnessVersion.value_or("")}, " "),
            trial.timer.value_or("not stated"), trial.id),
        time ? fmt::format("On this run's workload it took {}; the run's published figure is {}.",
                           formatDuration(time.value_or(0)), formatPrimary(run))
             : "It didn't time all of this run's workload, so it has no figure to set beside the run's."};
    // A note may be published, so it leaves out what names the user's machines.
    for (const auto& [name, text] : trial.details) {
        lines.push_back(name == "ran on" || name == "set-up" || name == "container" || name == "outcome" ||
                                name == "timing"
                            ? ""
                            : fmt::format("{}: {}", name, text));
    }
    Note note{.run = run.digest(), .kind = NoteKind::Environment, .text = joined(lines, "\n")};
    if (time) {
        note.measuredNs = std::llround(time.value_or(0));
    }
    return note;
}

} // namespace ks::runner
