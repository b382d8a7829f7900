#include "runner/jobs/job_plan.h"

#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "runner/jobs/inspection.h"
#include "runner/jobs/job_files.h"
#include "runner/jobs/scripts.h"
#include "runner/jobs/sol_problem.h"
#include "runner/jobs/sol_scaffold.h"
#include "runner/jobs/sol_solution.h"
#include "runner/jobs/sol_variant.h"
#include "runner/jobs/text_files.h"
#include "runner/protocol/resolved_case.h"
#include "runner/system/process.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace ks::runner {
namespace {

namespace fs = std::filesystem;

/// Narrows the problem to the chosen cases too.
Result<Done> chooseCases(JobProblem& problem, JobPlan& plan) {
    auto numbers = parseCaseNumbers(plan.request.cases, std::ssize(problem.cases));
    if (const auto profiled = plan.request.profiledCase; numbers && profiled) {
        numbers = parseCaseNumbers(joined({caseNumbersText(*numbers), std::to_string(*profiled)}, ","),
                                   std::ssize(problem.cases));
    }
    if (!numbers) {
        return Problem{.message = numbers.error()};
    }
    plan.operation = problem.operation;

    const auto all = std::exchange(problem.cases, {});
    for (const auto number : *numbers) {
        const auto& item = problem.cases.emplace_back(all[static_cast<std::size_t>(number - 1)]);
        plan.cases.push_back({number, item.uuid, item.axes, item.tolerance.value_or(problem.tolerance)});
    }
    return Done{};
}

Result<Done> planNative(JobPlan& plan) {
    const JobRequest& request = plan.request;
    const auto text = readJsonText(request.folder / problemFile);
    auto problem = text ? parseProblem(*text, request.folder / problemFile) : text.error();
    auto contents = problem ? contentsOf(request.folder) : problem.error();
    if (auto chosen = contents ? chooseCases(*problem, plan) : contents.error(); !chosen) {
        return chosen;
    }
    plan.solution = request.folder.filename();
    plan.remarks = contents->leftBehind;
    plan.nvccFlags = problem->nvccFlags;
    for (auto& file : contents->files) {
        if (file.path == problemFile) {
            file.content = *text;
        }
        const bool isSource = file.path == kernelFile || file.path == referenceFile;
        if (const auto line = isSource ? unwrittenLine(file.content) : std::nullopt) {
            plan.toDo.push_back(
                {Severity::Warning, request.folder / file.path, line, "write the body of ks_run"});
        }
    }
    for (const auto& question : openQuestions(*problem)) {
        plan.toDo.push_back({Severity::Warning, request.folder / problemFile, std::nullopt, question});
    }
    for (std::size_t i = 0; i < plan.cases.size(); ++i) {
        const auto resolved = resolveCase(*problem, problem->cases[i]);
        plan.cases[i].deviceBytes = resolved ? resolved->deviceBytes() : 0;
    }
    plan.files = std::make_shared<const std::vector<JobFile>>(std::move(contents->files));
    return Done{};
}

/// Finds what is left to write, and whether it is only the reference.
Result<Done> readSources(JobPlan& plan, const SolProblem& problem) {
    const auto solution = solutionOf(plan);
    if (!solution) {
        return solution.error();
    }
    bool onlyReference = !problem.reference.empty() && !problem.problem.outputs.empty();
    for (const auto& file : solution->files) {
        if (const auto line = unwrittenLine(file.content)) {
            plan.toDo.push_back({Severity::Warning, plan.request.solution.parent_path() / file.path, line,
                                 "write the kernel, and remove this line"});
        }
        onlyReference = onlyReference &&
                        (file.path == solutionFile || trimmed(file.content) == trimmed(problem.reference) ||
                         trimmed(file.content) == trimmed(pyTorchStarter(problem)));
    }
    plan.solution = onlyReference ? referenceTitle : plan.solution;
    return Done{};
}

Result<Done> planSolExecBench(JobPlan& plan) {
    JobRequest& request = plan.request;
    request.solution = request.solution.empty() ? request.folder / solutionFile : request.solution;
    if (request.timer == Timer::Events) {
        return Problem{.message = "sol-execbench times only with CUPTI. Choose no other timer"};
    }
    auto read = readSolProblem(request.folder);
    const auto solution =
        read ? readSolSolution(request.solution, request.entry, read->problem) : read.error();
    if (auto chosen = solution ? chooseCases(read->problem, plan) : solution.error(); !chosen) {
        return chosen;
    }
    std::string workloads;
    for (const auto& item : plan.cases) {
        workloads += read->workloads[static_cast<std::size_t>(item.number - 1)] + "\n";
    }
    // Every key, as the defaults differ between releases.
    const auto configuration = JsonObject()
                                   .add("warmup_runs", request.measuring.warmups)
                                   .add("iterations", request.measuring.samples)
                                   .add("seed", request.measuring.seed)
                                   .add("lock_clocks", false)
                                   .add("benchmark_reference", false);
    plan.solution = solution->name;
    plan.reference = read->reference;
    std::vector<JobFile> files{
        {definitionFile, read->definition}, {workloadFile, workloads}, {"config.json", configuration.text()}};
    for (const auto& file : solution->files) {
        files.push_back({std::string(solutionFolder) + file.path, file.content});
    }
    plan.files = std::make_shared<const std::vector<JobFile>>(std::move(files));
    return readSources(plan, *read);
}

/// A header from elsewhere may use the name, so this is no error.
void remarkOnDefines(JobPlan& plan) {
    for (const auto& define : plan.request.defines) {
        if (std::ranges::none_of(*plan.files,
                                 [&](const JobFile& file) { return contains(file.content, define.name); })) {
            plan.remarks.push_back(fmt::format(
                "None of the job's files uses {}, so its value may change nothing.", define.name));
        }
    }
}

fs::path settled(const fs::path& path) {
    std::error_code error;
    const auto whole = fs::absolute(path, error).lexically_normal();
    return whole.has_filename() ? whole : whole.parent_path();
}

} // namespace

void JobPlan::noteCommit() {
    const auto folder =
        request.harness == HarnessKind::Native ? request.folder : request.solution.parent_path();
    const auto git = [&](std::vector<std::string> words) {
        words.insert(words.begin(),
                     {"git", "--no-optional-locks", "-c", "core.fsmonitor=false", "-C", folder.string()});
        return outputOf(std::move(words));
    };
    if (const auto head = git({"rev-parse", "--verify", "HEAD"}); head && head->size() == 1) {
        commit = head->front();
        // Ignored files count, or a folder that git ignores would pass for that commit's.
        std::vector<std::string> words{"status", "--porcelain", "--ignored", "--untracked-files=all", "--"};
        for (const auto& file : *files) {
            if (request.harness == HarnessKind::Native || file.path.starts_with(solutionFolder)) {
                words.push_back(":(literal)" + file.path.substr(request.harness == HarnessKind::Native
                                                                    ? 0
                                                                    : solutionFolder.size()));
            }
        }
        const auto changes = git(std::move(words));
        dirty = changes ? std::optional(!changes->empty()) : std::nullopt;
    }
}

void JobPlan::narrowTo(std::int64_t number) {
    const auto item = std::ranges::find(cases, number, &PlannedCase::number);
    if (request.harness == HarnessKind::SolExecBench) {
        auto own = *files;
        std::string& lines = std::ranges::find(own, workloadFile, &JobFile::path)->content;
        lines = std::string(split(lines, "\n").at(static_cast<std::size_t>(item - cases.begin()))) + '\n';
        files = std::make_shared<const std::vector<JobFile>>(std::move(own));
    }
    cases = std::vector{*item};
    request.cases = std::to_string(number);
}

std::string JobPlan::title() const {
    return joined({solution, describeDefines(request.defines)}, " ");
}

Digest JobPlan::sourceDigest() const {
    std::string list = describeDefines(request.defines);
    for (const auto& file : *files) {
        list += fmt::format("\n{} {}", Digest::of(file.content).hex(), file.path);
    }
    return Digest::of(list);
}

std::vector<std::string> JobPlan::arguments() const {
    const Measuring& measuring = request.measuring;
    if (request.harness == HarnessKind::SolExecBench) {
        return {"--definition",
                definitionFile,
                "--workload",
                workloadFile,
                "--solution",
                std::string(solutionFolder) + solutionFile,
                "--config",
                "config.json",
                "--compile-timeout",
                std::to_string(measuring.compileTimeoutSeconds),
                "--json"};
    }
    std::vector<std::int64_t> numbers(cases.size());
    std::ranges::transform(cases, numbers.begin(), &PlannedCase::number);
    std::vector<std::string> all{"run", ".", fmt::format("--device={}", request.device),
                                 "--cases=" + caseNumbersText(numbers)};
    for (const auto& option : measuringOptions) {
        all.push_back(fmt::format("--{}={}", option.name, measuring.*option.member));
    }
    // An older harness lacks these, so they are given only when they are wanted.
    if (request.timer) {
        all.push_back(fmt::format("--timer={}", timerOptions.at(static_cast<std::size_t>(*request.timer))));
    }
    for (const auto& define : request.defines) {
        all.push_back("--define=" + define.text());
    }
    return all;
}

std::string JobPlan::described() const {
    const Target& target = request.target;
    const auto& chosen =
        request.harness == HarnessKind::Native ? target.harnessPath : target.solExecBenchPath;
    std::vector<std::string> names;
    names.reserve(files->size());
    for (const auto& file : *files) {
        names.push_back(names.size() < 12 ? file.path : names.size() == 12 ? "…" : "");
    }
    std::vector<std::string> commands{
        target.sshHost.empty() ? "" : shellLine(carrierOf(target)),
        target.slurm ? shellLine(srunOf(target)) : "", target.setup,
        target.container.empty() ? "" : target.container + " sh -s",
        fmt::format("{} {}", chosen.empty() ? programOf(request.harness) : chosen, shellLine(arguments()))};
    std::ranges::copy(inspectingTools(request), std::back_inserter(commands));
    return joined(
        {reference
             ? fmt::format("This runs imported code: the {} of the problem's reference, in definition.json.",
                           counted(std::ssize(split(trimmed(*reference), "\n")), "line"))
             : "",
         fmt::format("On {}, in a temporary copy of {}:", target.label(), joined(names, ", ")),
         "$ " + joined(commands, "\n$ "), joined(remarks, "\n")},
        "\n");
}

std::vector<fs::path> JobPlan::originals() const {
    const bool native = request.harness == HarnessKind::Native;
    std::vector<fs::path> paths;
    for (const auto& file : *files) {
        const auto original = file.path.starts_with(solutionFolder) && !native
                                  ? request.solution.parent_path() / file.path.substr(solutionFolder.size())
                                  : request.folder / file.path;
        if (std::error_code absent; fs::exists(original, absent)) {
            paths.push_back(original);
        }
    }
    if (!native) {
        paths.push_back(request.solution);
    }
    return paths;
}

fs::path JobPlan::mainSource() const {
    if (request.harness == HarnessKind::Native) {
        return request.folder / kernelFile;
    }
    return originalOf(solutionOf(*this)->files.front().path).value_or(request.solution);
}

std::optional<fs::path> JobPlan::originalOf(std::string_view name) const {
    // The job's copies lie in a temporary folder, and sol-execbench makes another of its own.
    if (const auto staging = name.find("/sol_execbench_"); staging != std::string_view::npos) {
        name.remove_prefix(name.find('/', staging + 1) + 1);
    } else if (const auto job = name.rfind("/kernelscope."); job != std::string_view::npos) {
        name.remove_prefix(name.find('/', name.find('/', job + 1) + 1) + 1);
    }
    const auto folder =
        request.harness == HarnessKind::Native ? request.folder : request.solution.parent_path();
    std::error_code error;
    const auto path = (folder / name).lexically_normal();
    return !name.starts_with('/') && fs::is_regular_file(path, error) ? std::optional(path) : std::nullopt;
}

std::optional<HarnessKind> harnessOf(const fs::path& folder) {
    std::error_code error;
    return fs::exists(folder / problemFile, error)      ? std::optional(HarnessKind::Native)
           : fs::exists(folder / definitionFile, error) ? std::optional(HarnessKind::SolExecBench)
                                                        : std::nullopt;
}

Result<JobProblem> readProblem(HarnessKind harness, const fs::path& folder) {
    if (harness == HarnessKind::Native) {
        const auto text = readJsonText(folder / problemFile);
        return text ? parseProblem(*text, folder / problemFile) : text.error();
    }
    const auto read = readSolProblem(folder);
    return read ? Result<JobProblem>(read->problem) : read.error();
}

Result<JobPlan> planJob(const JobRequest& request) {
    if (const auto fault = request.target.fault()) {
        return Problem{.message = *fault};
    }
    JobPlan plan{request};
    plan.request.folder = settled(request.folder);
    plan.request.solution = request.solution.empty() ? fs::path() : settled(request.solution);
    const auto planned = request.harness == HarnessKind::Native ? planNative(plan) : planSolExecBench(plan);
    if (planned) {
        remarkOnDefines(plan);
    }
    return planned ? Result<JobPlan>(std::move(plan)) : planned.error();
}

} // namespace ks::runner
