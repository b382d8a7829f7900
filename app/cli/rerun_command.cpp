#include "app/cli/rerun_command.h"

#include "app/cli/sweep_commands.h"
#include "app/cli/text_table.h"
#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "models/library/catalog_store.h"
#include "models/library/note_store.h"
#include "models/library/trial_store.h"
#include "models/reports/display.h"
#include "models/reports/sheets/job_sheets.h"
#include "models/reports/trial_report.h"
#include "models/trials/assessor.h"
#include "runner/jobs/job_keeping.h"
#include "runner/jobs/job_trial.h"
#include "runner/protocol/decoding.h"
#include "runner/system/process.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace ks::cli {
namespace {

using runner::CaseResult;
using runner::HarnessKind;
using runner::JobPlan;
using runner::JobReport;

std::string dashed(const runner::MeasuringOption& option) {
    return std::string("--") + option.name;
}

struct Asked {
    JobPlan plan; ///< With the first variant's defines.
    std::vector<Defines> variants;
    std::optional<std::int64_t> atOnce;
};

Result<Asked> askedFor(const Invocation& invocation) {
    auto variants = variantsOf(invocation.values("-D"));
    if (!variants) {
        return Problem{.message = variants.error()};
    }
    if (variants->size() > 1 &&
        (invocation.has("--profile") || invocation.has("--sanitize") || invocation.has("--note"))) {
        return Problem{.message =
                           "--profile, --sanitize and --note are for one variant. Give each -D one value"};
    }
    runner::JobRequest request{
        .folder = invocation.operands.front(),
        .solution = invocation.option("--solution").value_or(""),
        .entry = invocation.option("--entry").value_or("run"),
        .cases = invocation.option("--cases").value_or(""),
        .target = targetOf(invocation),
        .timer = enumNamed<runner::Timer>(runner::timerOptions, invocation.option("--timer").value_or("")),
        .defines = variants->front(),
        .sanitizes = invocation.has("--sanitize")};
    std::optional<Problem> fault;
    const auto read = [&](const std::string& name, std::int64_t least, std::int64_t most,
                          std::int64_t& value) {
        value = parseInteger(invocation.option(name).value_or(std::to_string(value))).value_or(least - 1);
        if (value < least || value > most) {
            fault = {.message = fmt::format("{} takes a whole number from {} to {}", name, least, most)};
        }
    };
    read("--device", 0, 1023, request.device);
    std::optional<std::int64_t> atOnce;
    if (invocation.has("--parallel")) {
        read("--parallel", 1, runner::mostAtOnce, atOnce.emplace());
    }
    if (invocation.has("--profile")) {
        read("--profile", 1, 1'000'000, request.profiledCase.emplace());
    }
    for (const auto& option : runner::measuringOptions) {
        read(dashed(option), option.least, option.most, request.measuring.*option.member);
    }
    const auto harness =
        request.solution.empty() ? runner::harnessOf(request.folder) : HarnessKind::SolExecBench;
    if (!harness) {
        return Problem{.file = request.folder,
                       .message =
                           "holds neither problem.json nor definition.json. Make a job folder with scaffold"};
    }
    request.harness = *harness;
    auto plan = fault ? *fault : runner::planJob(request);
    return plan ? Result<Asked>({std::move(*plan), std::move(*variants), atOnce}) : plan.error();
}

std::string caseTable(const JobReport& report, std::optional<std::size_t> width) {
    using enum TextTable::Align;
    TextTable table({{"Case", Right}, {"Axes"}, {"Result"}, {"Median", Right}, {"Quartiles"}, {"Remark"}});
    for (const CaseResult& result : report.results) {
        const auto quartiles = runner::quartilesOf(result.samplesNs);
        table.add({std::to_string(result.number), describeAxes(result.axes),
                   result.status == Status::IncompleteEvidence ? "not timed" : statusText(result.status),
                   result.latencyNs ? formatDuration(*result.latencyNs) : std::string(missingValue),
                   quartiles ? formatDuration(quartiles->lower) + " to " + formatDuration(quartiles->upper)
                             : std::string(missingValue),
                   joined({result.clocks.throttling ? "throttled by " + *result.clocks.throttling : "",
                           std::string(split(result.message, "\n").front())})});
    }
    return table.wrapped(width);
}

struct Kept : runner::KeptJob {
    std::optional<std::string> note;
    std::vector<std::string> standing;
    bool failed = false;
};

Kept keep(const Invocation& invocation, const JobPlan& plan, const JobReport& report, const Run* noted) {
    auto library = Library::open(invocation.library);
    const auto job = library ? runner::keepJob(*library, plan, report) : library.error();
    if (!job) {
        invocation.fail("its result could not be saved. " + runner::placed(job.error()));
        Kept nothing;
        nothing.failed = true;
        return nothing;
    }
    Kept kept{*job};
    for (const auto& fault : kept.faults) {
        kept.failed = invocation.fail(fault) != Exit::Done;
    }
    const auto trial = library->trials().find(kept.trial.value_or(0));
    if (!trial || !*trial) {
        return kept;
    }
    if (noted != nullptr) {
        const auto note = library->notes().save(runner::noteOn(*noted, **trial));
        kept.note = note ? std::optional(note->id) : std::nullopt;
        kept.failed = (!note && invocation.report(note.error()) != Exit::Done) || kept.failed;
    }
    const auto snapshot = library->catalog().snapshot();
    if (const auto calibrations = library->trials().calibrations(); snapshot && calibrations) {
        const Assessor assessor(*snapshot,
                                std::make_shared<const TrialSet>(TrialSet{.calibrations = *calibrations}));
        kept.standing = trialReport(*assessor.assess(*trial)).lines();
    }
    return kept;
}

void printReport(const Invocation& invocation, const JobReport& report, const Kept& kept) {
    if (!report.kernels.empty()) {
        invocation.print(kernelsSheet(report.kernels, kept.earlierKernels));
        invocation.out() << '\n';
    }
    invocation.out() << caseTable(report, invocation.terminal.width);
    // The compiler's were in the log.
    for (const auto& finding : std::span(report.diagnostics).first(report.findings)) {
        invocation.print(runner::placed(finding), "");
    }
    invocation.print(joined({report.verdict->message, report.timerText()}, ". ") + '.', "");
    if (kept.trial) {
        invocation.out() << fmt::format("\nSaved as trial {0}{1}. See kernelscope-cli trial {0}\n",
                                        *kept.trial,
                                        kept.note ? ", and as note " + kept.note->substr(0, 8) : "");
    }
    if (kept.profile) {
        invocation.print(fmt::format("Its profile is trial {0}{1}. See kernelscope-cli profile {0}",
                                     *kept.profile,
                                     kept.reportFile ? ", and " + kept.reportFile->string() : ""),
                         "");
    }
    for (const auto& line : kept.standing) {
        invocation.print(line, "");
    }
}

Exit conclude(const Invocation& invocation, const JobReport& report, const Kept& kept) {
    if (invocation.wantsJson()) {
        invocation.print("", reportJson(report, report.geomeanNs(), kept.trial, kept.note)
                                 .add("earlierKernels", runner::objectsOf(kept.earlierKernels))
                                 .add("profile", kept.profile)
                                 .text());
    } else {
        printReport(invocation, report, kept);
    }
    const int status = runner::exitStatusOf(report.verdict->outcome);
    return status == 0 && kept.failed ? Exit::Failed : static_cast<Exit>(status);
}

JobReport carryOut(const Invocation& invocation, const JobPlan& plan) {
    JobReport report;
    std::ostream& err = invocation.terminal.err;
    const auto follow = [&](const runner::Event& event) {
        report.add(event, plan);
        if (const auto* line = std::get_if<runner::LogLine>(&event)) {
            err << printable(replaced(line->text, "\t", "    ")) << '\n';
        } else if (const auto* result = std::get_if<CaseResult>(&event);
                   result != nullptr && invocation.terminal.showsProgress) {
            err << fmt::format("[{}/{}] {}: {}\n", report.results.size(), plan.cases.size(),
                               printable(describeAxes(result->axes)),
                               result->latencyNs ? formatDuration(*result->latencyNs)
                                                 : statusText(result->status));
        }
    };
    const runner::Interruption interruption;
    report.end(runner::runJob(plan, follow, runner::Interruption::happened));
    return report;
}

} // namespace

std::vector<Option> rerunOptions() {
    static const auto names = [] {
        std::array<std::string, runner::measuringOptions.size()> all;
        std::ranges::transform(runner::measuringOptions, all.begin(), dashed);
        return all;
    }();
    std::vector<Option> options{
        {"--solution", "FILE", "For sol-execbench: a solution, or a .py or .cu file"},
        {"--entry", "NAME", "The function to call in that source file (default: run)"},
        {"--cases", "LIST", "Which cases, such as 1,3-5 (default: all)"},
        {"--device", "N", "Which GPU (default: 0)"},
        {"--timer", "cupti|events",
         "For the native harness (default: CUPTI, or events where it can't be had)"},
        {"-D", "NAME=VALUES",
         "A macro, or a top-level name in Python. Several values, as in BLOCK=128,256, make a sweep", true},
        {"--parallel", "N",
         "The most variants at once (default: each GPU of the same model, or 4 Slurm jobs)"},
        {"--again", nullptr, "Start a sweep afresh, instead of going on with an unfinished one"},
        {"--profile", "CASE", "Also profile that case with Nsight Compute, and attach the report to it"},
        {"--sanitize", nullptr, "Also check the cases with compute-sanitizer"},
        {"--note", "RUN", "Attach the result to this run as a note"},
        {"--dry-run", nullptr, "Only show what would be executed"}};
    for (std::size_t i = 0; i < names.size(); ++i) {
        options.push_back({names[i].c_str(), "N", runner::measuringOptions[i].help});
    }
    return options;
}

Exit rerun(const Invocation& invocation) {
    auto asked = askedFor(invocation);
    if (!asked) {
        return refuseJob(invocation, runner::placed(asked.error()));
    }
    JobPlan& plan = asked->plan;
    // Before the job, which may take long.
    SnapshotPtr snapshot;
    const Run* noted = nullptr;
    if (const auto name = invocation.option("--note")) {
        const auto opened = invocation.open();
        const auto runs = opened ? invocation.findRuns(*opened, {&*name, 1}) : opened.error();
        const auto fault = runs ? runner::noteFault(plan, *runs->front()) : "--note names no run";
        if (fault) {
            return refuseJob(invocation, *fault);
        }
        snapshot = opened->snapshot;
        noted = runs->front();
    }

    const bool dry = invocation.has("--dry-run");
    const auto described = joined(
        {plan.described(), asked->variants.size() > 1
                               ? fmt::format("That is the first of {} variants.", asked->variants.size())
                               : ""},
        "\n");
    if (dry && invocation.wantsJson()) {
        return invocation.print(
            "", JsonObject().add("command", described).add("toDo", objectsOf(plan.toDo)).text());
    }
    for (const auto line : split(described, "\n")) {
        (dry ? invocation.out() : invocation.terminal.err) << printable(line) << '\n';
    }
    if (dry) {
        return invocation.report(plan.toDo);
    }
    plan.noteCommit();
    if (asked->variants.size() > 1) {
        return runSweep(invocation, plan, std::move(asked->variants), asked->atOnce);
    }
    const JobReport report = carryOut(invocation, plan);
    return conclude(invocation, report,
                    runner::hasAnythingToKeep(plan, report) ? keep(invocation, plan, report, noted) : Kept());
}

Exit refuseJob(const Invocation& invocation, const std::string& message) {
    return invocation.wantsJson() ? conclude(invocation, {.verdict = {{JobOutcome::BadInput, message}}}, {})
                                  : invocation.fail(message, Exit::Usage);
}

JsonObject reportJson(const JobReport& report, std::optional<double> geomeanNs, std::optional<TrialId> trial,
                      const std::optional<std::string>& note) {
    std::vector<JsonObject> cases(report.results.size());
    std::ranges::transform(report.results, cases.begin(),
                           [](const CaseResult& one) { return runner::objectOf(one); });
    return JsonObject()
        .add("outcome", nameOf(report.verdict->outcome))
        .add("message", report.verdict->message)
        .add("harness", report.harness ? std::optional(report.harness->harness) : std::nullopt)
        .add("timer", report.harness ? std::optional(report.harness->timer) : std::nullopt)
        .add("timerNote", report.harness ? report.harness->timerNote : std::nullopt)
        .add("device", report.device ? std::optional(runner::objectOf(*report.device)) : std::nullopt)
        .add("kernels", runner::objectsOf(report.kernels))
        .add("cases", cases)
        .add("geomeanNs", geomeanNs)
        .add("diagnostics", objectsOf(report.diagnostics))
        .add("trial", trial)
        .add("note", note);
}

runner::Target targetOf(const Invocation& invocation) {
    const auto text = [&](std::string_view name) { return invocation.option(name).value_or(""); };
    return {.sshHost = text("--host"),
            .sshConfig = text("--ssh-config"),
            .slurm = invocation.has("--slurm") || invocation.has("--slurm-options"),
            .slurmOptions = invocation.option("--slurm-options").value_or(runner::Target().slurmOptions),
            .setup = text("--setup"),
            .container = text("--container"),
            .harnessPath = text("--harness-path"),
            .solExecBenchPath = text("--sol-execbench-path")};
}

std::vector<JsonObject> objectsOf(const std::vector<Problem>& problems) {
    std::vector<JsonObject> objects(problems.size());
    std::ranges::transform(problems, objects.begin(), [](const Problem& problem) {
        return JsonObject()
            .add("file", problem.file)
            .add("line", problem.line)
            .add("severity", nameOf(problem.severity))
            .add("message", problem.message);
    });
    return objects;
}

} // namespace ks::cli
