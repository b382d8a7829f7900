#include "app/cli/commands.h"
#include "app/cli/rerun_command.h"
#include "app/cli/text_table.h"
#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "models/catalog/import_entry.h"
#include "models/library/catalog_store.h"
#include "models/limits/problems.h"
#include "models/reports/display.h"
#include "models/search/run_name.h"
#include "runner/jobs/job_plan.h"
#include "runner/jobs/new_job.h"
#include "runner/jobs/published_problem.h"
#include "runner/jobs/scaffold.h"
#include "runner/jobs/transport.h"
#include "runner/protocol/decoding.h"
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
            lacks += printable(runner::missingHarness(target, kind, found.unfit)) + ".\n";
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
        invocation.out() << table.wrapped(invocation.terminal.width);
    }
    invocation.terminal.err << (invocation.wantsJson() ? "" : lacks);
    return found.reached ? Exit::Done : Exit::Failed;
}

/// From --from, or else from the library. `optional` says that the catalog's operation would do instead.
Outcome<std::optional<runner::SolProblem>>
officialProblem(const Invocation& invocation, const std::optional<Opened>& opened, bool optional) {
    const std::string& name = invocation.operands[0];
    if (const auto from = invocation.option("--from")) {
        const auto read = runner::readSolProblem(*from);
        if (!read) {
            return invocation.report(read.error());
        }
        const auto held = lowered(read->problem.operation);
        if (held != lowered(name) && !(parseInteger(name) && held.starts_with(name + '_'))) {
            return invocation.fail(
                fmt::format("{} holds {}, not {}", *from, excerpt(read->problem.operation), excerpt(name)));
        }
        return std::optional(*read);
    }
    auto called = problemsCalled(*opened->snapshot, name);
    if (const auto run = findRun(*opened->snapshot, name);
        called.empty() && run && (*run)->group->operation) {
        called.push_back(*(*run)->group->operation);
    }
    if (called.size() > 1 && !optional) {
        return invocation.fail(
            fmt::format("{} fits several problems. Name one: {}", excerpt(name), joined(called, ", ")));
    }
    const auto definition =
        opened->library.catalog().definitionOf(called.size() == 1 ? called.front() : name, nullptr);
    if (definition && optional && !(definition->definitionJson && definition->workloadLines)) {
        return std::optional<runner::SolProblem>();
    }
    const auto problem = definition ? runner::solProblemOf(*definition) : definition.error();
    return problem ? Outcome<std::optional<runner::SolProblem>>(*problem)
                   : invocation.fail(runner::placed(problem.error()) +
                                     (problem.error().file.empty() ? ", or name it with --from" : ""));
}

Outcome<runner::JobProblem> problemFromCatalog(const Invocation& invocation,
                                               const std::optional<Opened>& opened) {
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

/// Returns the harness that it is for.
Outcome<HarnessKind> writeJob(const Invocation& invocation, const std::string& folder) {
    const auto language =
        enumNamed<runner::Language>(runner::languageNames, invocation.option("--language").value_or("cuda"));
    const auto named = invocation.option("--harness");
    if (named == "native" && language != runner::Language::Cuda) {
        return invocation.fail("the native harness takes only CUDA C++. Use --harness sol-execbench",
                               Exit::Usage);
    }
    std::optional<Opened> opened;
    if (!invocation.has("--from")) {
        auto found = invocation.open();
        if (!found) {
            return found.error();
        }
        opened = std::move(*found);
    }
    const auto official =
        officialProblem(invocation, opened, named != "sol-execbench" && language == runner::Language::Cuda);
    if (!official) {
        return official.error();
    }
    if (!*official) {
        const auto problem = problemFromCatalog(invocation, opened);
        if (!problem) {
            return problem.error();
        }
        const auto created = createFiles(folder, runner::scaffoldFiles(*problem));
        return created ? Outcome<HarnessKind>(HarnessKind::Native) : invocation.report(created.error());
    }
    // With neither option it makes a native job, as scripts expect.
    const bool native = named ? named == "native" : !invocation.has("--language");
    const auto harness = native ? HarnessKind::Native : HarnessKind::SolExecBench;
    const auto created = runner::createJob(folder, **official, harness, *language);
    if (created && native && !named) {
        invocation.terminal.err << "To be checked against the official reference instead, add --language "
                                   "cuda, triton or pytorch.\n";
    }
    return created ? Outcome<HarnessKind>(harness) : invocation.report(created.error());
}

Exit scaffold(const Invocation& invocation) {
    const std::string& folder = invocation.operands[1];
    const auto harness = writeJob(invocation, folder);
    if (!harness) {
        return harness.error();
    }
    const auto plan = runner::planJob({.harness = *harness, .folder = folder});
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
                         .add("harness", runner::programOf(*harness))
                         .text());
    for (const auto& item : invocation.wantsJson() ? std::vector<Problem>() : plan->toDo) {
        invocation.print(fmt::format("  {}{}: {}", std::filesystem::path(item.file).filename().string(),
                                     item.line ? fmt::format(":{}", *item.line) : "", item.message),
                         "");
    }
    return Exit::Done;
}

std::vector<Option> withTargetOptions(std::vector<Option> options) {
    options.insert(
        options.end(),
        {{"--host", "HOST", "Go through ssh to this host"},
         {"--ssh-config", "FILE", "Use this SSH configuration instead of your own"},
         {"--slurm", nullptr, "Go through srun, here or on that host"},
         {"--slurm-options", "TEXT", "For srun (default: a GPU, 4 CPUs and 32 GB). Implies --slurm"},
         {"--setup", "COMMAND", "A shell command to run first, such as 'module load cuda'"},
         {"--container", "COMMAND", "Run inside this, such as 'docker run --rm -i --gpus all IMAGE'"},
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
             .options = {{"--from", "DIR", "Take the problem from this folder of sol-execbench's"},
                         {"--language", "cuda|triton|pytorch",
                          "Of the kernel, which the official reference then checks"},
                         {"--harness", "native|sol-execbench",
                          "Which is to run it (default: native, unless --language is given)"}}},
            {.name = "rerun",
             .summary = "Compile, check and time a kernel, and keep the result as a trial",
             .run = rerun,
             .operands = {"DIR", "A job folder, or a sol-execbench problem folder", 1, 1},
             .options = withTargetOptions(rerunOptions())}};
}

} // namespace ks::cli
