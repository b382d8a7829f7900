#include "tests/support/tool_files.h"

#include "models/base/wire.h"
#include "tests/support/fixtures.h"

namespace ks::test {
namespace {

std::string field(unsigned number, const std::string& bytes) {
    std::string message;
    wire::Writer(message).text(number, bytes);
    return message;
}

std::string count(unsigned number, std::uint64_t value) {
    std::string message;
    wire::Writer(message).integer(number, value);
    return message;
}

std::string real(unsigned number, double value) {
    std::string message;
    wire::Writer(message).real(number, value);
    return message;
}

std::string framed(const std::string& message) {
    const auto size = static_cast<std::uint32_t>(message.size());
    return std::string(reinterpret_cast<const char*>(&size), sizeof size) + message;
}

std::string rule(const std::string& name, const std::string& text, double gain) {
    const auto item = field(1, field(1, text) + count(2, 4)) + field(10, count(1, 2) + real(2, gain));
    return field(19, field(2, name) + field(3, field(1, item)));
}

std::string resultOf(const ToyLaunch& launch, std::size_t codeBytes) {
    const auto metric = [](std::uint64_t name, const std::string& value) {
        return field(13, count(1, name) + field(2, value));
    };
    const auto shape = [](std::uint64_t x) { return count(1, x) + count(2, 1) + count(3, 1); };
    return field(6, "blend") + field(7, launch.kernel) + field(10, shape(launch.blocks)) +
           field(11, shape(256)) + metric(0, real(3, launch.timeNs)) +
           metric(1, real(3, launch.memoryPercent)) + metric(2, count(4, 32)) +
           metric(3, field(1, "Toy T100")) + metric(4, count(5, 4096)) +
           field(15, field(4, std::string(codeBytes, 'x'))) +
           field(17,
                 field(2, "Launch Statistics") + field(4, field(2, field(1, "launch__registers_per_thread") +
                                                                       field(2, "Registers Per Thread")))) +
           rule("Tail", "A <b>wave</b> is partial.", 5) +
           rule("Coalescing", "See @section:Memory:the tables@.", 30);
}

std::string nvbenchState(int rows, const char* seconds) {
    return fmt::format(R"({{"device": 0, "axis_values": [{{"name": "rows", "type": "int64", "value": "{}"}}],
 "summaries": [{{"tag": "nv/cold/time/gpu/mean", "data": [{{"name": "value", "value": "{}"}}]}},
  {{"tag": "nv/batch/time/gpu/mean", "data": [{{"name": "value", "value": "1e-6"}}]}}], "is_skipped": false}})",
                       rows, seconds);
}

} // namespace

std::string ncuReport(const std::vector<ToyLaunch>& launches, std::size_t codeBytes, unsigned version) {
    auto names = field(1, "gpu__time_duration.sum") +
                 field(1, "gpu__compute_memory_throughput.avg.pct_of_peak_sustained_elapsed") +
                 field(1, "launch__registers_per_thread") + field(1, "device__attribute_display_name");
    auto report = std::string("NVR\0", 4) + framed(count(1, version));
    for (const auto& launch : launches) {
        const auto payload =
            framed(field(4, std::string(codeBytes, 'x'))) + framed(resultOf(launch, codeBytes));
        report += framed(count(1, 1) + count(2, 1) + field(4, std::exchange(names, "")) +
                         count(5, payload.size()) + field(6, field(3, "toy")));
        report += payload;
    }
    return report + framed(field(4, field(1, "dram__bytes.sum")));
}

const std::map<std::string, std::string>& toolFiles() {
    static const std::map<std::string, std::string> files{
        {"gpumode-eval", R"(benchmark-count: 2
benchmark.0.spec: rows: 8; mode: fast; seed: 7
tile chosen benchmark.0.runs: 50
benchmark.0.mean: 20000.0
benchmark.0.std: 100.0
benchmark.1.spec: rows: 64; mode: fast; seed: 7
benchmark.1.runs: 50
benchmark.1.mean: 80000.0
check: pass
)"},
        {"gpumode-reply", R"(wide tiles:

rows: 8; mode: fast; seed: 7
 ⏱ 20.0 ± 0.02 µs
 ⚡ 1990 ns 🐌 22.3 µs

rows: 64; mode: fast; seed: 7
 ⏱ 80.0 ± 0.05 µs
)"},
        {"starter-kit", R"({"tuesday": {"results": {"toy_blend": {
"0000aaaa-1": {"status": "PASSED", "solution": "heron", "latency_ms": 0.02, "speedup_factor": NaN},
"0000bbbb-2": {"status": "PASSED", "solution": "heron", "latency_ms": 0.08, "max_abs_error": 0.5}
}}}})"},
        {"starter-kit-console", R"(toy_blend:
  Workload 0000aaaa...: PASSED | 0.020 ms | 4.00x speedup | abs_err=1.00e-03, rel_err=2.00e-03
  Workload 0000bbbb...: PASSED | 0.080 ms | 4.00x speedup
)"},
        {"kernelbench", R"({
"1": [{"sample_id": 0, "compiled": true, "correctness": true, "metadata": {"hardware": "Toy T100"}, "runtime": 0.02, "runtime_stats": {}}],
"2": {"sample_id": 0, "compiled": true, "correctness": true, "metadata": {}, "runtime": 0.08, "runtime_stats": {"std": 0.001, "num_trials": 9}}
})"},
        {"kernelbench-baseline", R"({"level1": {
"1_Toy_blend.py": {"mean": 0.02, "std": 0.001, "num_trials": 100, "hardware": "Toy T100"},
"2_Toy_norm_.py": {"mean": 0.08, "std": 0.001, "num_trials": 100, "hardware": "Toy T100"}
}})"},
        {"liger",
         R"(kernel_name,kernel_provider,kernel_operation_mode,metric_name,metric_unit,x_name,x_value,y_value_50,extra_benchmark_config_str,gpu_name
toy_norm,liger,forward,speed,ms,H,8,0.02,"{""M"": 4, ""dtype"": ""torch.bfloat16""}",Toy T100
toy_norm,liger,forward,memory,MB,H,8,12.5,"{""M"": 4, ""dtype"": ""torch.bfloat16""}",Toy T100
toy_norm,liger,backward,speed,ms,H,wide,0.08,{},Toy T100
)"},
        {"ncu-report", ncuReport({{}, {.blocks = 128, .timeNs = 80'000}})},
        {"ncu-csv", R"csv(==PROF== Connected to process 7
"ID","Process ID","Process Name","Kernel Name","Block Size","Grid Size","Section Name","Metric Name","Metric Unit","Metric Value","Rule Name","Rule Type","Rule Description","Estimated Speedup Type","Estimated Speedup"
"0","7","toy","void blend<8>(float *, int)","(256, 1, 1)","(64, 1, 1)","Speed Of Light","Duration","nsecond","20.000",
"0","7","toy","void blend<8>(float *, int)","(256, 1, 1)","(64, 1, 1)","Speed Of Light","Memory Throughput","%","8,26",
the program's own "output, here
"0","7","toy","void blend<8>(float *, int)","(256, 1, 1)","(64, 1, 1)","Memory","Memory Throughput","Gbyte/second","1,50",
"0","7","toy","void blend<8>(float *, int)","(256, 1, 1)","(64, 1, 1)","Memory","","","","Coalescing","OPT","Line one,
line two","local","12,5"
"1","7","toy","void blend<8>(float *, int)","(256, 1, 1)","(64, 1, 1)","Speed Of Light","Duration","us","80",
)csv"},
        {"nsys", R"csv(Generating a report
Time (%),Total Time (us),Instances,Avg (us),Med (us),StdDev (us),Name
20.0,84.0,4,21.0,20.0,0.5,"blend<8, 2>(float *)"
80.0,324.0,4,81.0,80.0,0.5,norm
)csv"},
        {"nvbench",
         R"({"devices": [{"id": 0, "name": "Toy T100"}], "benchmarks": [{"name": "blend", "states": [
)" + nvbenchState(8, "2e-5") +
             ",\n" + nvbenchState(64, "8e-5") + "\n]}]}"},
        {"google-benchmark", R"({"context": {"executable": "./toy"}, "benchmarks": [
{"name": "blend/8/repeats:3/manual_time", "run_type": "iteration", "real_time": 19, "time_unit": "us", "odd": NaN},
{"name": "blend/8/repeats:3/manual_time", "run_type": "iteration", "real_time": 20, "time_unit": "us"},
{"name": "blend/8/repeats:3/manual_time", "run_type": "iteration", "real_time": 29, "time_unit": "us"},
{"name": "blend/8/repeats:3/manual_time_mean", "real_time": 22.7, "time_unit": "us"},
{"name": "blend/rows:64/manual_time", "real_time": 0.08, "time_unit": "ms", "bytes_per_second": 2e9}
]})"},
        {"cutlass",
         R"(Problem,Provider,OperationKind,Operation,Disposition,Status,m,cta_m,Bytes,Flops,Runtime,GB/s
1,CUTLASS,gemm,toy_gemm,passed,success,8,128,40000,1000000,0.02,1.86
1,CUTLASS,gemm,toy_gemm,not_verified,success,64,128,40000,1000000,0.08,0.47
)"},
        {"table", "Toy results, March\n\nN,Mine (us),Theirs [ms]\n8.000000,20,0.03\n64.000000,80,0.09\n"},
    };
    return files;
}

std::string gpuModeBoard(const std::string& statistic, const std::string& name) {
    auto operation = test::operation(name);
    operation["spec"]["semantics"]["expression"] = name;
    auto suite = workload(operation);
    suite["kind"] = "WorkloadSuite";
    suite["spec"] = {{"operationSpecDigest", digestOf(operation)},
                     {"correctness", {{"comparator", "kernelbot_eval"}}},
                     {"aggregation", {{"metric", "score"}, {"statistic", statistic}}},
                     {"cases", Json::parse(R"([{"externalId": "0", "axes": {"rows": 8, "seed": 7}},
                                               {"externalId": "1", "axes": {"rows": 64, "seed": 7}}])")}};
    std::string lines = operation.dump() + '\n' + suite.dump() + '\n';
    for (const double seconds : {30e-6, 45e-6, 60e-6}) {
        auto bundle = Entry().bundle();
        auto& run = bundle["run"]["spec"];
        run.erase("timing");
        run["workloadDigest"] = digestOf(suite);
        run["measurements"] = {
            {{"metric", "score"}, {"unit", "s"}, {"value", seconds}, {"statistic", statistic}}};
        run["sourceNative"] = {{"source", "gpumode-kernelbot"}};
        lines += bundle["run"].dump() + '\n' + bundle["protocol"].dump() + '\n' +
                 bundle["environment"].dump() + '\n';
    }
    return lines;
}

} // namespace ks::test
