#include "tests/runner/toy_job.h"

#include "models/base/text.h"
#include "runner/protocol/decoding.h"
#include "runner/system/process.h"

#include <fstream>
#include <sstream>
#include <thread>

namespace ks::test {

using namespace runner;

namespace {

/// A process that nobody has reaped is dead all the same.
bool isAlive(int process) {
    std::string status;
    std::getline(std::ifstream(fmt::format("/proc/{}/stat", process)), status);
    return !status.empty() && !contains(status, ") Z ");
}

} // namespace

std::optional<Hang> Hang::in(std::string_view line) {
    std::istringstream words{std::string(line)};
    std::string first;
    Hang hang;
    words >> first >> hang.process >> hang.child >> hang.folder;
    return first == "hanging" ? std::optional(hang) : std::nullopt;
}

bool Hang::leavesNothing() const {
    return eventually([&] {
        return !isAlive(process) && !isAlive(child) && !std::filesystem::exists(folder.parent_path());
    });
}

Ran run(const JobRequest& request, const std::function<bool(const Ran&)>& cancel) {
    const auto plan = planJob(request);
    if (!plan) {
        throw std::runtime_error(placed(plan.error()));
    }
    Ran ran;
    const auto keep = [&](const Event& event) {
        ran.add(event, *plan);
        if (const auto* line = std::get_if<LogLine>(&event)) {
            ran.log += line->text + "\n";
            ran.hang = ran.hang ? ran.hang : Hang::in(line->text);
        }
    };
    runJob(*plan, keep, [&] { return cancel && cancel(ran); });
    return ran;
}

ToyJob::ToyJob(const std::vector<Way>& ways) {
    JobProblem problem{.operation = "007_toy_gemm"};
    const std::vector<std::string> shape{"n"};
    problem.inputs.push_back({.name = "x", .dtype = "fp32", .shape = shape, .fill = Fill()});
    problem.inputs.push_back({.name = "factor", .dtype = "fp32", .value = 2.5});
    problem.outputs.push_back({.name = "y", .dtype = "fp32", .shape = shape});
    for (const Way way : ways) {
        problem.cases.push_back(
            {.axes = {{"n", 200 + std::ssize(problem.cases)}, {"way", static_cast<std::int64_t>(way)}}});
    }
    // The compiler is a script that copies the plug-in whose path the source holds.
    request.folder = temp.path("it's a $job");
    if (!createFiles(request.folder, {{problemFile, problemText(problem)},
                                      {kernelFile, TOY_KERNEL},
                                      {referenceFile, TOY_REFERENCE}})) {
        throw std::runtime_error("can't write the toy job");
    }
    request.target.harnessPath =
        scriptedHarness(temp, R"sh(grep ': error' "$1" && exit 2; cp "$(cat "$1")" "$3")sh");
}

void ToyJob::usePublishedCase() const {
    auto problem = *readProblem(HarnessKind::Native, request.folder);
    problem.constants = {{"n", 200}};
    problem.cases = {{.axes = {{"rows", 64}}}};
    std::ofstream(request.folder / problemFile) << problemText(problem);
}

std::string scriptedHarness(const TempFolder& folder, const std::string& compile) {
    const auto compiler = writeScript(folder, "nvcc", "[ \"$1\" = --version ] && exit\n" + compile);
    return writeScript(
        folder, "the harness",
        fmt::format(R"(CUDACXX={} exec {} "$@")", shellWord(compiler), shellWord(SCRIPTED_HARNESS)));
}

std::string writeScript(const TempFolder& folder, const std::string& name, const std::string& body) {
    auto path = folder.write(name, "#!/bin/sh\n" + body + "\n");
    std::filesystem::permissions(path, std::filesystem::perms::owner_all);
    return path;
}

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    return true;
}

} // namespace ks::test
