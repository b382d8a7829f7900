#include "runner/jobs/job_plan.h"

#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "runner/jobs/scripts.h"
#include "runner/jobs/sol_problem.h"
#include "runner/jobs/sol_solution.h"
#include "runner/jobs/text_files.h"
#include "runner/protocol/resolved_case.h"
#include "runner/system/process.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace ks::runner {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t maxJobFiles = 1000;

/// All but hidden files and `build` folders.
Result<std::vector<JobFile>> filesIn(const fs::path& folder) {
    std::vector<JobFile> files;
    std::size_t bytes = 0;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        const auto name = entry->path().filename().string();
        std::error_code unreadable;
        if (name.starts_with('.') || name == "build") {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file(unreadable)) {
            auto content = readBytes(entry->path());
            if (!content) {
                return content.error();
            }
            bytes += content->size();
            files.push_back({entry->path().lexically_relative(folder), std::move(*content)});
        }
        if (bytes > maxJobBytes || files.size() > maxJobFiles) {
            return Problem{.file = folder,
                           .message =
                               "holds more than 1,000 files or 64 MiB, and all of it would travel with the "
                               "job. Keep libraries elsewhere, and name them in nvccFlags"};
        }
    }
    if (error) {
        return Problem{.file = folder, .message = "can't be read: " + error.message()};
    }
    std::ranges::sort(files, {}, &JobFile::path);
    return files;
}

/// Narrows the problem to the chosen cases too.
Result<Done> chooseCases(JobProblem& problem, JobPlan& plan) {
    const auto numbers = parseCaseNumbers(plan.request.cases, std::ssize(problem.cases));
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
    auto files = problem ? filesIn(request.folder) : problem.error();
    if (auto chosen = files ? chooseCases(*problem, plan) : files.error(); !chosen) {
        return chosen;
    }
    plan.solution = request.folder.filename();
    plan.files = std::move(*files);
    plan.nvccFlags = problem->nvccFlags;
    for (auto& file : plan.files) {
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
    std::vector<std::int64_t> numbers(plan.cases.size());
    std::ranges::transform(plan.cases, numbers.begin(), &PlannedCase::number);
    plan.arguments = {"run", ".", fmt::format("--device={}", request.device),
                      "--cases=" + caseNumbersText(numbers)};
    for (const auto& option : measuringOptions) {
        plan.arguments.push_back(fmt::format("--{}={}", option.name, request.measuring.*option.member));
    }
    return Done{};
}

Result<Done> planSolExecBench(JobPlan& plan) {
    JobRequest& request = plan.request;
    request.solution = request.solution.empty() ? request.folder / solutionFile : request.solution;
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
    plan.files = {
        {definitionFile, read->definition}, {workloadFile, workloads}, {"config.json", configuration.text()}};
    for (const auto& file : solution->files) {
        plan.files.push_back({std::string(solutionFolder) + file.path, file.content});
    }
    plan.arguments = {"--definition",
                      definitionFile,
                      "--workload",
                      workloadFile,
                      "--solution",
                      std::string(solutionFolder) + solutionFile,
                      "--config",
                      "config.json",
                      "--compile-timeout",
                      std::to_string(request.measuring.compileTimeoutSeconds),
                      "--timeout",
                      std::to_string(request.measuring.timeoutSeconds * std::ssize(plan.cases)),
                      "--json"};
    return Done{};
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
        for (const auto& file : files) {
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

std::string JobPlan::described() const {
    const Target& target = request.target;
    const auto& chosen =
        request.harness == HarnessKind::Native ? target.harnessPath : target.solExecBenchPath;
    std::vector<std::string> names;
    names.reserve(files.size());
    for (const auto& file : files) {
        names.push_back(names.size() < 12 ? file.path : names.size() == 12 ? "…" : "");
    }
    const auto command = [](const std::string& line) { return line.empty() ? line : "$ " + line; };
    return joined({fmt::format("On {}, in a temporary copy of {}:", target.label(), joined(names, ", ")),
                   command(target.sshHost.empty() ? "" : shellLine(carrierOf(target))),
                   command(target.slurm ? shellLine(srunOf(target)) : ""), command(target.setup),
                   command(fmt::format("{} {}", chosen.empty() ? programOf(request.harness) : chosen,
                                       shellLine(arguments)))},
                  "\n");
}

std::optional<fs::path> JobPlan::originalOf(std::string_view name) const {
    fs::path folder = request.folder;
    if (request.harness == HarnessKind::SolExecBench) {
        // It compiles in a folder of its own.
        const auto staging = name.find("/sol_execbench_");
        name.remove_prefix(staging == std::string_view::npos ? 0 : name.find('/', staging + 1) + 1);
        folder = request.solution.parent_path();
    }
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
    return planned ? Result<JobPlan>(std::move(plan)) : planned.error();
}

} // namespace ks::runner
