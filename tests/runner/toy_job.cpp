#include "tests/runner/toy_job.h"

#include "models/base/text.h"
#include "runner/protocol/decoding.h"
#include "runner/system/process.h"
#include "tests/support/tool_files.h"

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
    ran.end(runJob(*plan, keep, [&] { return cancel && cancel(ran); }));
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
    request.target.harnessPath = scriptedHarness(temp, R"sh(grep ': error' "$1" && exit 2
TILE= PAD=0
for word; do case $word in -DTILE=* | -DPAD=*) eval "${word#-D}" ;; esac; done
[ "$TILE" != 0 ] || { echo "ptxas error   : Entry function 'toy' uses too much shared data"; exit 255; }
echo "ptxas info    : Compiling entry function 'toy' for 'sm_90a'"
echo "ptxas info    : Used $((32 + ${TILE:-0})) registers"
echo "$TILE ${TILE:+$PAD}" >"$3.macros"
cp "$(cat "$1")" "$3")sh");
}

void ToyJob::usePublishedCase() const {
    auto problem = *readProblem(HarnessKind::Native, request.folder);
    problem.constants = {{"n", 200}};
    problem.cases = {{.axes = {{"rows", 64}}}};
    std::ofstream(request.folder / problemFile) << problemText(problem);
}

void ToyJob::addTools() const {
    temp.write("report", toolFiles().at("ncu-report"));
    writeScript(temp, "ncu", R"sh(echo "ncu was given $*"
while [ "$1" != --export ]; do shift; done
report=$2; shift 2
"$@" && cp "${0%/*}/report" "$report")sh");
    writeScript(temp, "compute-sanitizer", R"sh(check=$2
while [ "$1" != --save ]; do shift; done
report=$2; shift 2
"$@"; status=$?
{ echo '<ComputeSanitizerOutput>'
[ $status = 0 ] || [ $check != memcheck ] || for x in 3 4 5 6 7 8; do
    echo "<record><kind>Precise</kind><level>Error</level><what><text>Invalid write &lt;of 4 bytes&gt;</text></what>
    <who><threadIdx><x>$x</x><y>0</y><z>0</z></threadIdx><blockIdx><x>1</x><y>0</y><z>0</z></blockIdx></who>
    <where><func>toy</func><path>$PWD/kernel.cu</path><line>7</line></where></record>"
done
echo '</ComputeSanitizerOutput>'; } >"$report"
exit $status)sh");
}

std::string ToyJob::toolSetup() const {
    return fmt::format("export PATH={0}:/usr/bin:/bin CUDA_HOME={0}",
                       shellWord(std::filesystem::path(temp.path()).parent_path().string()));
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
