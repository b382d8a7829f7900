// Running a sweep, and reading those that the library keeps.
#include "app/cli/sweep_commands.h"

#include "app/cli/rerun_command.h"
#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "models/library/job_store.h"
#include "models/reports/display.h"
#include "models/reports/sheets/job_sheets.h"
#include "runner/jobs/job_keeping.h"
#include "runner/jobs/transport.h"
#include "runner/protocol/decoding.h"

#include <fmt/format.h>

namespace ks::cli {
namespace {

JsonObject definesJson(const Defines& defines) {
    JsonObject object;
    for (const auto& define : defines) {
        object.add(define.name, define.value);
    }
    return object;
}

std::vector<JsonObject> variantsJson(const SweepChoice& choice) {
    std::vector<JsonObject> all;
    for (const auto& variant : choice.sweep().variants) {
        all.push_back(JsonObject()
                          .add("defines", definesJson(variant.defines))
                          .add("outcome", nameOf(variant.outcome.value_or(JobOutcome::Cancelled)))
                          .add("message", variant.outcome ? variant.message : "It was not started")
                          .add("kernels", runner::objectsOf(variant.kernels))
                          .add("trial", variant.trial)
                          .add("geomeanNs", choice.timeNs(all.size())));
    }
    return all;
}

Exit concludeSweep(const Invocation& invocation, Sweep sweep, runner::JobReport whole, bool allKept) {
    const auto choice = std::make_shared<const SweepChoice>(std::move(sweep));
    const Sweep& done = choice->sweep();
    const auto best = choice->best();
    const JobOutcome outcome = runner::outcomeOf(done);
    const bool unfinished = done.settledCount() < done.variants.size() && outcome != JobOutcome::NoGpu;
    whole.verdict = {outcome, joined({sweepAnswer(*choice), whole.verdict ? whole.verdict->message + "." : "",
                                      unfinished ? "The same command goes on from here." : ""},
                                     " ")};
    if (invocation.wantsJson()) {
        invocation.print("", reportJson(whole, best ? choice->timeNs(*best) : std::nullopt,
                                        best ? done.variants[*best].trial : std::nullopt, std::nullopt)
                                 .add("sweep", done.id)
                                 .add("best", best ? std::optional(definesJson(done.variants[*best].defines))
                                                   : std::nullopt)
                                 .add("variants", variantsJson(*choice))
                                 .text());
    } else {
        invocation.print(variantsSheet(choice));
        invocation.print(whole.verdict->message, "");
        invocation.print(fmt::format("Saved as sweep {0}. See kernelscope-cli sweep {0} --cases", done.id),
                         "");
    }
    const int status = runner::exitStatusOf(outcome);
    return status == 0 && !allKept ? Exit::Failed : static_cast<Exit>(status);
}

std::optional<runner::DeviceList> gpusOf(const Invocation& invocation, const runner::JobRequest& request,
                                         std::optional<std::int64_t> atOnce) {
    // Who names a GPU means only that one. Asking a cluster would wait in its queue.
    if (request.target.slurm || atOnce == 1 || (invocation.has("--device") && !atOnce)) {
        return std::nullopt;
    }
    const auto found = runner::survey(request.target, runner::Interruption::happened);
    return found.reached ? std::optional(found.gpus) : std::nullopt;
}

Outcome<Sweep> sweepNamed(const Invocation& invocation, const Library& library) {
    const auto found = library.jobs().findSweep(parseInteger(invocation.operands.front()).value_or(0));
    if (!found) {
        return invocation.report(found.error());
    }
    return *found ? Outcome<Sweep>(**found)
                  : invocation.fail(fmt::format("there is no sweep {}. See kernelscope-cli sweeps",
                                                excerpt(invocation.operands.front())));
}

Exit listSweeps(const Invocation& invocation) {
    const auto library = invocation.openForReading();
    auto sweeps = library ? library->jobs().sweeps() : library.error();
    return sweeps ? invocation.print(sweepsSheet(std::move(*sweeps))) : invocation.report(sweeps.error());
}

Exit showSweep(const Invocation& invocation) {
    const auto library = invocation.openForReading();
    auto sweep = library ? sweepNamed(invocation, *library) : invocation.report(library.error());
    if (!sweep) {
        return sweep.error();
    }
    const auto choice = std::make_shared<const SweepChoice>(std::move(*sweep));
    if (!invocation.format) {
        invocation.print(sweepAnswer(*choice), "");
        invocation.out() << '\n';
    }
    return invocation.print(invocation.has("--cases") ? caseChoicesSheet(choice) : variantsSheet(choice));
}

Exit removeSweep(const Invocation& invocation) {
    auto library = invocation.openForReading();
    const auto sweep = library ? sweepNamed(invocation, *library) : invocation.report(library.error());
    if (!sweep) {
        return sweep.error();
    }
    const auto removed = library->jobs().removeSweep(sweep->id);
    return removed ? invocation.print(fmt::format("Removed sweep {}. Its trials stay", sweep->id),
                                      JsonObject().add("removed", sweep->id).text())
                   : invocation.report(removed.error());
}

} // namespace

Exit runSweep(const Invocation& invocation, const runner::JobPlan& base, std::vector<Defines> variants,
              std::optional<std::int64_t> atOnce) {
    const runner::Interruption interruption;
    const runner::SweepPlan plan{
        base, std::move(variants),
        runner::spreadOf(base.request, gpusOf(invocation, base.request, atOnce), atOnce)};
    auto library = Library::open(invocation.library);
    auto sweep = library ? runner::beginSweep(*library, plan, !invocation.has("--again")) : library.error();
    if (!sweep) {
        return refuseJob(invocation, "A sweep needs its library. " + runner::placed(sweep.error()));
    }
    std::ostream& err = invocation.terminal.err;
    std::size_t ended = sweep->settledCount();
    err << fmt::format(
        "Sweep {}: {}{}, {} at a time.\n", sweep->id, counted(std::ssize(plan.variants), "variant"),
        ended > 0 ? fmt::format(", of which {} are done already", ended) : "", plan.spread.devices.size());
    runner::JobReport whole;
    bool allKept = true;
    const auto onEnd = [&](const runner::JobPlan& job, const runner::JobReport& report) {
        const auto kept = runner::keepJob(*library, job, report);
        for (const auto& fault : kept ? kept->faults : std::vector{runner::placed(kept.error())}) {
            allKept = invocation.fail(fault) == Exit::Done;
        }
        sweep->variants[job.inSweep->place] =
            runner::variantOf(job, report, kept ? kept->trial : std::nullopt);
        const bool passed = report.verdict->outcome == JobOutcome::Passed;
        err << printable(fmt::format("[{}/{}] {}: {}", ++ended, plan.variants.size(),
                                     describeDefines(job.request.defines),
                                     passed ? formatDuration(*report.geomeanNs()) : report.verdict->message))
            << '\n';
        if (!report.timerText().empty() && !whole.device) {
            err << printable(report.timerText()) << ".\n";
        }
        if (!whole.harness || report.geomeanNs()) {
            whole.harness = report.harness;
            whole.device = report.geomeanNs() ? report.device : std::nullopt;
        }
        whole.verdict = runner::haltsItsSweep(report) ? report.verdict : whole.verdict;
    };
    runner::runVariants(plan.jobsLeft(*sweep), onEnd, runner::Interruption::happened);
    return concludeSweep(invocation, std::move(*sweep), std::move(whole), allKept);
}

std::vector<Command> sweepCommands() {
    const Operands id{"ID", "As sweeps lists it", 1, 1};
    return {{"sweeps", "List the sweeps that rerun has made", listSweeps, {}, Prints::List},
            {"sweep",
             "List a sweep's variants, the fastest first",
             showSweep,
             id,
             Prints::List,
             {{"--cases", nullptr, "List the best variant for each case instead"}}},
            {"sweep-remove", "Remove a sweep, and keep its trials", removeSweep, id}};
}

} // namespace ks::cli
