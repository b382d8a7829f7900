#include "app/cli/commands.h"
#include "app/cli/rerun_command.h"
#include "app/cli/text_table.h"
#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "models/catalog/import_entry.h"
#include "models/library/catalog_store.h"
#include "models/reports/display.h"
#include "models/search/run_name.h"
#include "runner/jobs/job_plan.h"
#include "runner/jobs/published_problem.h"
#include "runner/jobs/scaffold.h"
#include "runner/jobs/transport.h"
#include "runner/protocol/events.h"

#include <fmt/format.h>

namespace ks::cli {
namespace {

using runner::HarnessKind;

Exit devices(const Invocation& invocation) {
    const runner::Target target = targetOf(invocation);
    if (const auto fault = target.fault()) {
        return invocation.fail(*fault, Exit::Usage);
    }
    const runner::Interruption interruption;
    const runner::Survey found = runner::survey(target, runner::Interruption::happened);
    std::vector<std::string> harnesses;
    std::string lacks;
    for (const auto kind : {HarnessKind::Native, HarnessKind::SolExecBench}) {
        if (found.has(kind)) {
            harnesses.emplace_back(runner::programOf(kind));
        } else if (found.reached) {
            lacks += printable(runner::missingHarness(target, kind)) + ".\n";
        }
    }
    if (invocation.wantsJson()) {
        invocation.print("", runner::objectOf(found.gpus).add("harnesses", harnesses).text());
    } else if (found.gpus.reason) {
        invocation.print(*found.gpus.reason + ".", "");
    } else {
        TextTable table({{"GPU", TextTable::Align::Right}, {"Device"}, {"Driver"}});
        for (const auto& device : found.gpus.devices) {
            table.add({std::to_string(device.index), device.label(), device.driver.value_or("–")});
        }
        invocation.out() << table.text();
    }
    invocation.terminal.err << (invocation.wantsJson() ? "" : lacks);
    return found.reached ? Exit::Done : Exit::Failed;
}

Outcome<runner::JobProblem> problemFromFolder(const Invocation& invocation, const std::string& folder) {
    auto problem = runner::readProblem(HarnessKind::SolExecBench, folder);
    if (!problem) {
        return invocation.report(problem.error());
    }
    if (lowered(problem->operation) != lowered(invocation.operands[0])) {
        return invocation.fail(fmt::format("{} holds {}, not {}", folder, excerpt(problem->operation),
                                           excerpt(invocation.operands[0])));
    }
    return std::move(*problem);
}

Outcome<runner::JobProblem> problemFromLibrary(const Invocation& invocation) {
    const auto opened = invocation.open();
    if (!opened) {
        return opened.error();
    }
    const auto named = runner::findOperation(*opened->snapshot, invocation.operands[0]);
    const auto run = findRun(*opened->snapshot, invocation.operands[0]);
    const Group* group = !named && run ? (*run)->group : nullptr;
    const Operation* operation = named ? *named : group != nullptr ? group->definition : nullptr;
    if (operation == nullptr) {
        return invocation.fail(run ? "the library lacks that run's operation. " +
                                         catalogAdvice(opened->snapshot->catalogDate())
                                   : named.error());
    }
    auto problem =
        runner::publishedProblem(*opened->snapshot, *operation, group != nullptr ? group->workload : nullptr,
                                 [&](const Digest& digest) {
                                     const auto json = opened->library.catalog().manifestJson(digest);
                                     return json ? *json : "";
                                 });
    return problem ? Outcome<runner::JobProblem>(std::move(*problem)) : invocation.report(problem.error());
}

Exit scaffold(const Invocation& invocation) {
    const auto from = invocation.option("--from");
    const auto problem = from ? problemFromFolder(invocation, *from) : problemFromLibrary(invocation);
    if (!problem) {
        return problem.error();
    }
    const std::string& folder = invocation.operands[1];
    const auto created = createFiles(folder, runner::scaffoldFiles(*problem));
    const auto plan = created ? runner::planJob({.folder = folder}) : created.error();
    if (!plan) {
        return invocation.report(plan.error());
    }
    invocation.print(fmt::format("Wrote {} for {}, with {}. {}", folder, plan->operation,
                                 counted(std::ssize(plan->cases), "case"),
                                 plan->toDo.empty()
                                     ? "It runs as it is: kernelscope-cli rerun " + runner::shellWord(folder)
                                     : "Before it can pass:"),
                     JsonObject()
                         .add("folder", plan->request.folder.string())
                         .add("operation", plan->operation)
                         .add("cases", std::ssize(plan->cases))
                         .add("toDo", objectsOf(plan->toDo))
                         .text());
    for (const auto& item : invocation.wantsJson() ? std::vector<Problem>() : plan->toDo) {
        invocation.print(fmt::format("  {}{}: {}", std::filesystem::path(item.file).filename().string(),
                                     item.line ? fmt::format(":{}", *item.line) : "", item.message),
                         "");
    }
    return Exit::Done;
}

std::vector<Option> withTargetOptions(std::vector<Option> options) {
    options.insert(options.end(),
                   {{"--host", "HOST", "Go through ssh to this host"},
                    {"--ssh-config", "FILE", "Use this SSH configuration instead of your own"},
                    {"--slurm", nullptr, "Go through srun, here or on that host"},
                    {"--slurm-options", "TEXT", "For srun (default: --gpus=1). Implies --slurm"},
                    {"--setup", "COMMAND", "A shell command to run first, such as 'module load cuda'"},
                    {"--harness-path", "PATH", "Where kernelscope-harness is on that machine"},
                    {"--sol-execbench-path", "PATH", "Where sol-execbench is on that machine"}});
    return options;
}

} // namespace

std::vector<Command> runnerCommands() {
    return {{.name = "devices",
             .summary = "List the GPUs that a rerun could use",
             .run = devices,
             .options = withTargetOptions({})},
            {.name = "scaffold",
             .summary = "Write a job folder for an operation: its cases, a kernel and a reference",
             .run = scaffold,
             .operands = {"OPERATION_AND_DIR",
                          "An operation's raw name or one of its runs, then a new folder", 2, 2},
             .options = {{"--from", "DIR",
                          "Take the cases, scalars and tolerances from this sol-execbench problem"}}},
            {.name = "rerun",
             .summary = "Compile, check and time a kernel, and keep the result as a trial",
             .run = rerun,
             .operands = {"DIR", "A job folder, or a sol-execbench problem folder", 1, 1},
             .options = withTargetOptions(rerunOptions())}};
}

} // namespace ks::cli
