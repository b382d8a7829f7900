#include "models/formats/tools/unread_files.h"

#include "models/base/text.h"

#include <algorithm>
#include <array>

namespace ks {
namespace {

struct Unread {
    std::array<std::string_view, 2> marks;
    std::string_view what;
    std::string_view remedy;
};

constexpr std::string_view toNcuCsv =
    "Import the .ncu-rep itself, or write CSV: ncu --csv --log-file profile.csv PROGRAM";
constexpr std::string_view toNsysCsv =
    "Convert the report: nsys stats --report cuda_gpu_kern_sum --format csv --output . REPORT.nsys-rep";
constexpr std::string_view toNvbenchJson = "With a current NVBench, run: PROGRAM --json results.json";
constexpr std::string_view fromTorch =
    "Profile the script instead: nsys profile -o run python SCRIPT, then nsys stats --report "
    "cuda_gpu_kern_sum --format csv --output . run.nsys-rep";

constexpr auto unread = std::to_array<Unread>({
    {{"NVIDIA Tegra Profiler Report"}, "a report of Nsight Systems", toNsysCsv},
    {{"Section: ", "Context "}, "Nsight Compute's text output", toNcuCsv},
    {{"Section: ", "Metric Unit"}, "Nsight Compute's text output", toNcuCsv},
    {{"\"Kernel Name\",", "\n\"Address\",\"Source\","}, "the source page of Nsight Compute", toNcuCsv},
    {{"  Total Time", "  Instances"}, "Nsight Systems' text output", toNsysCsv},
    {{"Time (%),Total Time (ns),"}, "a summary of Nsight Systems without rows of kernels by Name", toNsysCsv},
    {{"\"traceEvents\""}, "a trace of PyTorch's profiler", fromTorch},
    {{"\"schemaVersion\"", "\"deviceProperties\""}, "a trace of PyTorch's profiler", fromTorch},
    {{"Self CPU %", "# of Calls"}, "a table of PyTorch's profiler", fromTorch},
    {{"\"benchmarks\"", "\"max_noise\""},
     "NVBench's JSON of before 2022, or one without states",
     toNvbenchJson},
    {{"# Benchmark Results", "GPU Time"}, "NVBench's Markdown", toNvbenchJson},
    {{"\nBenchmark  ", "  Iterations"},
     "Google Benchmark's console output",
     "Run: PROGRAM --benchmark_out=results.json --benchmark_out_format=json"},
});

} // namespace

std::optional<std::string> adviceOnUnread(std::string_view head) {
    for (const auto& [marks, what, remedy] : unread) {
        if (std::ranges::all_of(marks, [&](std::string_view mark) { return contains(head, mark); })) {
            return std::string("this is ")
                .append(what)
                .append(", which Kernelscope doesn't read. ")
                .append(remedy);
        }
    }
    if (head.starts_with("PAR1")) {
        return "this is a Parquet file, which Kernelscope doesn't read. If it is NVIDIA's problem set, "
               "unpack it "
               "with scripts/download_solexecbench.py of SOL-ExecBench, and import the folder";
    }
    if (const auto at = head.find("==ERROR== "); at != std::string_view::npos) {
        const auto cause = head.substr(at + 10, 300);
        return "Nsight Compute failed, and wrote no results: " + printable(cause.substr(0, cause.find('\n')));
    }
    if (contains(head, "==PROF== ")) {
        return std::string("this log of Nsight Compute has no table of results. ").append(toNcuCsv);
    }
    return std::nullopt;
}

} // namespace ks
