#include "runner/jobs/job_work.h"

#include "models/base/text.h"
#include "runner/jobs/inspection.h"
#include "runner/jobs/scripts.h"
#include "runner/jobs/sol_problem.h"
#include "runner/jobs/sol_variant.h"
#include "runner/plugin/sources.h"
#include "runner/system/process.h"

#include <fmt/format.h>

namespace ks::runner {
namespace {

// sol-execbench starts bare `python`, wraps its output to the terminal, has no --version and takes the first
// GPU. A MIG slice is not among nvidia-smi's lines, so it goes by its place in CUDA_VISIBLE_DEVICES.
constexpr std::string_view solSetUp = R"sh(export PATH="${program%/*}:$PATH" COLUMNS=10000 NO_COLOR=1
python=$(command -v python || command -v python3)
version=$("$python" -c 'import importlib.metadata as m; print(m.version("sol-execbench"))' 2>/dev/null)
mark "version $version"
visible=$(gpus)
gpu=$(echo "$visible" | sed -n "$((device + 1))p")
[ -n "$gpu" ] || [ -z "$visible" ] || { mark "no such gpu"; exit 1; }
[ -z "$gpu" ] || mark "gpu $gpu"
case $gpu in
*", GPU-"*) device=${gpu##*, } ;;
*) [ -z "${CUDA_VISIBLE_DEVICES+set}" ] || device=$(echo "$CUDA_VISIBLE_DEVICES," | cut -d, -f $((device + 1))) ;;
esac
export CUDA_VISIBLE_DEVICES="$device"
mkdir "$job/bin" && mv python_relay.sh "$job/bin/python" && chmod +x "$job/bin/python" && mkfifo "$job/relay" || exit
export PATH="$job/bin:$PATH" KERNELSCOPE_PYTHON="$python"
mv workload.jsonl "$job/workloads" || exit
)sh";

constexpr std::string_view findArchitecture =
    R"sh(sm=$(echo "$gpu" | awk -F', ' '{ sub(/\./, "", $3); print $3 }')
[ -n "$sm" ] || sm=$("$python" -c 'import torch; print("%d%d" % torch.cuda.get_device_capability())' 2>/dev/null)
case $sm in '' | *[!0-9]*) sm= ;; esac
)sh";

// With no GPU it only builds, for the leaderboard's, and against the toolkit's stand-in for the driver.
constexpr std::string_view aimCompiler = R"sh(if [ -z "$sm" ]; then
    mark "only build"
    : >"$job/only-build"
    stubs=${{CUDA_HOME:-/usr/local/cuda}}/lib64/stubs
    ln -s "$stubs/libcuda.so" "$job/bin/libcuda.so.1"
    export LIBRARY_PATH="${{LIBRARY_PATH:+$LIBRARY_PATH:}}$stubs" LD_LIBRARY_PATH="${{LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}}$job/bin"
fi
aim=${{sm:-100}}
[ "$aim" -lt 90 ] || aim=${{aim}}a
sed "s/{}/$aim/g" solution/solution.json >"$job/aimed" && mv "$job/aimed" solution/solution.json || exit
)sh";

// The first call has one case. If python_relay.sh saw it, the rest are relayed from one more call. If not, as
// may be in another release, each has a call of its own, so that a cancel still keeps those that finished.
constexpr std::string_view evaluate = R"sh(cat "$job/relay" &
first=1
while :; do
    [ -d "$job/staged" ] && last={0} || last=$first
    sed -n "$first,${{last}}p" "$job/workloads" >workload.jsonl
    {{ "$program" {1} --timeout $(({2} * (last - first + 1))); echo $? >"$job/status"; }} | tee "$job/said"
    [ "$last" -lt {0} ] && grep -q '^{{' "$job/said" && ! grep -qE '0 active drivers|KS_NOT_WRITTEN' "$job/said" || break
    first=$((last + 1))
done >"$job/relay"
wait
status=$(cat "$job/status")
)sh";

JobWork solWork(const JobPlan& plan) {
    const bool compiles = compilesCuda(plan);
    JobWork work{solFilesToCarry(plan), fmt::format("device={}\n{}", plan.request.device, solSetUp)};
    work.files.push_back({"python_relay.sh", std::string(pluginSource("python_relay.sh"))});
    work.commands += compiles || plan.request.inspects() ? findArchitecture : "";
    work.commands += compiles ? fmt::format(aimCompiler, architectureMark) : "";
    work.commands += fmt::format(evaluate, plan.cases.size(), shellLine(plan.arguments()),
                                 plan.request.measuring.timeoutSeconds);
    if (plan.request.inspects()) {
        work.files.push_back({"one_call.py", std::string(pluginSource("one_call.py"))});
        // PyTorch's pool would hide an overrun from the sanitizer.
        work.commands += "[ -n \"$sm\" ] && [ -d \"$job/staged\" ] || exit \"$status\"\n"
                         "export PYTORCH_NO_CUDA_MEMORY_CACHING=1\n";
        work.commands +=
            inspectingCommands(plan, R"("$python" one_call.py "$job/staged" "$job/workloads" $place)");
    }
    work.commands += "exit \"$status\"";
    return work;
}

JobWork nativeWork(const JobPlan& plan) {
    const auto run = "\"$program\" " + shellLine(plan.arguments());
    if (!plan.request.inspects()) {
        return {*plan.files, "exec " + run};
    }
    // A case that fails or crashes is worth inspecting, but not a job that was never built or has no GPU.
    return {*plan.files,
            fmt::format(
                "{} --keep=\"$job/built\"\nstatus=$?\ncase $status in 2 | 3 | 4) exit \"$status\" ;; esac\n"
                "{}exit \"$status\"",
                run,
                inspectingCommands(
                    plan, fmt::format(R"("$program" call "$job/built" --device={} --seed={} --cases=$number)",
                                      plan.request.device, plan.request.measuring.seed)))};
}

} // namespace

JobWork workOf(const JobPlan& plan) {
    const JobRequest& request = plan.request;
    JobWork work = request.harness == HarnessKind::Native ? nativeWork(plan) : solWork(plan);
    // With the trap, a cancel lets the harness end its own processes first.
    work.commands = fmt::format(
        "{} || {{ mark missing; exit 1; }}\n"
        "cd \"$job/files\" || exit\n"
        "trap 'exit 130' TERM\n"
        "export TMPDIR=\"$job/tmp\" CUDA_DEVICE_ORDER=\"${{CUDA_DEVICE_ORDER:-PCI_BUS_ID}}\"\n{}",
        request.harness == HarnessKind::Native ? "findNative" : findHarness(request.target, request.harness),
        work.commands);
    return work;
}

} // namespace ks::runner
