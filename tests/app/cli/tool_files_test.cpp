// Other tools' files, through the command line.
#include "models/base/text.h"
#include "tests/app/cli/cli_driver.h"
#include "tests/support/tool_files.h"

namespace ks::test {
namespace {

using testing::HasSubstr;

const std::string& sample(const char* format) {
    return toolFiles().at(format);
}

class ToolFiles : public testing::Test, protected CliDriver {
protected:
    Json add(const std::string& content, std::vector<std::string> options = {}, int exit = 0) {
        options.insert(options.begin(), {"import", folder.write(fmt::format("v{}.txt", ++files_), content)});
        return json(options, exit);
    }

    Json times(const char* id) {
        auto all = column({"trial", id, "--sort", "latencyNs"}, "latencyNs");
        for (auto& time : all) {
            time = time.is_null() ? time : Json(std::llround(time.get<double>()));
        }
        return all;
    }

private:
    int files_ = 0;
};

class EachTool : public ToolFiles, public testing::WithParamInterface<std::string> {
protected:
    const std::string& content() const { return toolFiles().at(GetParam()); }
    const std::vector<std::string> axes{"--axes", "N"};
};

TEST_P(EachTool, IsToldByItsContentAndAddsNothingTwice) {
    EXPECT_EQ(add(content(), axes)["problems"], Json::array());
    EXPECT_EQ(times("1"), Json({20'000, 80'000}));
    EXPECT_EQ(add(content(), {"--format", GetParam()})["trialsAdded"], 0);
    EXPECT_EQ(add(content(), {"--format", "traces"}, 1)["trialsKnown"], 0);
}

TEST_P(EachTool, KeepsItsFirstCaseWhenCutOffAndSaysWhere) {
    const std::map<std::string, std::string> within{{"gpumode-eval", "benchmark.1.mean"},
                                                    {"gpumode-reply", "0 ± 0.05"},
                                                    {"starter-kit", "0.08"},
                                                    {"starter-kit-console", "80 ms"},
                                                    {"kernelbench", "0.08"},
                                                    {"kernelbench-baseline", "0.08"},
                                                    {"liger", "0.08"},
                                                    {"ncu-report", "Coalescing"},
                                                    {"ncu-csv", "0\",\n"},
                                                    {"nsys", "80.0,0.5"},
                                                    {"nvbench", "8e-5"},
                                                    {"google-benchmark", "0.08"},
                                                    {"cutlass", "0.08"},
                                                    {"table", ",0.09"}};
    const auto report = add(content().substr(0, content().rfind(within.at(GetParam()))), axes, 1);
    ASSERT_EQ(report["problems"].size(), 1) << out;
    const auto& problem = report["problems"][0];
    EXPECT_TRUE(problem["line"].is_number() || contains(problem["message"].get<std::string>(), "at byte"))
        << problem;
    EXPECT_EQ(times("1"), Json({20'000}));
}

TEST_P(EachTool, PassesTheCheckAgainstItself) {
    const auto file = folder.write("results", content());
    EXPECT_EQ(json({"check", file, "--against", file, "--axes", "N"})["outcome"], "passed");
}

std::vector<std::string> toolNames() {
    std::vector<std::string> names;
    std::ranges::transform(toolFiles(), std::back_inserter(names),
                           [](const auto& file) { return file.first; });
    return names;
}

INSTANTIATE_TEST_SUITE_P(Tools, EachTool, testing::ValuesIn(toolNames()));

TEST_F(ToolFiles, ARerunAppendedToAFileIsAnotherTrial) {
    for (const auto& [format, from, to] : {std::tuple{"gpumode-eval", "80000", "160000"},
                                           {"gpumode-reply", "80.0", "160"},
                                           {"starter-kit-console", "0.080", "0.160"},
                                           {"cutlass", "0.08", "0.16"},
                                           {"nvbench", "8e-5", "16e-5"},
                                           {"nsys", "80.0,0.5", "160.0,0.5"},
                                           {"table", ",80,", ",160,"}}) {
        const auto ids = add(sample(format) + '\n' + replaced(sample(format), from, to),
                             {"--axes", "N", "--values", "Mine"})["trials"];
        ASSERT_EQ(ids.size(), 2) << format;
        EXPECT_EQ(times(ids[1].dump().c_str()), Json({20'000, 160'000})) << format;
        EXPECT_EQ(json({"check", ids[1].dump(), "--against", "previous"}, 1)["outcome"], "regressed")
            << format;
    }
}

TEST_F(ToolFiles, ColourCodesAndNoBreakSpacesChangeNothing) {
    for (const char* format : {"gpumode-eval", "gpumode-reply", "starter-kit-console", "liger", "ncu-csv",
                               "nsys", "cutlass", "table"}) {
        const auto count = add(sample(format), {"--axes", "N"})["trialsAdded"];
        for (const auto& copied : {replaced(sample(format), " ", "\u00A0"),
                                   "\x1B[1m" + replaced(sample(format), "\n", "\x1B[0m\n\x1B[1;32m")}) {
            SCOPED_TRACE(copied);
            expectFields(add(copied),
                         {{"trialsKnown", count}, {"trialsAdded", 0}, {"problems", Json::array()}});
        }
    }
}

TEST_F(ToolFiles, ATimeThatIsNoNumberIsRefusedByItsLine) {
    for (const auto& [format, line] : {std::pair{"starter-kit", 3},
                                       {"kernelbench", 3},
                                       {"kernelbench-baseline", 3},
                                       {"liger", 4},
                                       {"cutlass", 3}}) {
        const auto report = add(replaced(sample(format), "0.08", "\"soon\""), {}, 1);
        EXPECT_EQ(report["problems"][0]["line"], line) << format;
        EXPECT_EQ(report["trialsAdded"], 1) << format;
    }
    EXPECT_EQ(add(replaced(sample("google-benchmark"), ": 29,", ": null,"), {}, 1)["problems"][0]["line"], 4);
    const auto onlyAShare =
        replaced(sample("google-benchmark"), R"("real_time": 0.08)",
                 R"("run_type": "aggregate", "aggregate_name": "share", "real_time": 0.08)");
    EXPECT_EQ(add(onlyAShare, {}, 1)["problems"][0]["line"], 6);
    add(sample("liger") + ",,,,,,total,0.1,,\n", {}, 1);
    EXPECT_THAT(err, HasSubstr("lacks a kernel_name"));
}

TEST_F(ToolFiles, CutlassWritesZeroForAKernelThatItDidNotTime) {
    add(replaced(sample("cutlass"), "0.02", "0"));
    expectFields(json({"trial", "1"})[0], {{"status", "passed"}, {"latencyNs", nullptr}});
}

TEST_F(ToolFiles, AReplyUnderTheBotsOwnHeadingIsNamedAfterItsFile) {
    add(replaced(sample("gpumode-reply"), "wide tiles:", "* Runtime: `CUDA`\n## Benchmarks:"));
    EXPECT_EQ(column({"trials"}, "name"), Json({"v1"}));
}

TEST_F(ToolFiles, GpuModesTwoFormsMayBeMixed) {
    add(replaced(sample("gpumode-reply"), "rows:", "benchmark.0.spec: rows:"));
    EXPECT_EQ(times("1"), Json({20'000, 80'000}));
}

TEST_F(ToolFiles, ATablesUnitsMayHaveARowOfTheirOwn) {
    add("N,Mine\n,us\n8,20\n", {"--axes", "N"});
    add("N,Mine\n[elements],[ms]\n8,20\n", {"--axes", "N"});
    EXPECT_EQ(Json({times("1")[0], times("2")[0]}), Json({20'000, 20'000'000}));
    EXPECT_EQ(add("N,Mine (us)\n-,-\n8,20\n")["trialsKnown"], 1);
    add("N,Mine\n,us\n8,20\nN,Mine\n,ms\n8,20\n", {}, 1);
    EXPECT_THAT(err, HasSubstr("units differ"));
}

TEST_F(ToolFiles, AFileThatIsStillBeingWrittenGrowsItsTrial) {
    const auto& whole = sample("google-benchmark");
    json({"import", folder.write("run.json", whole.substr(0, whole.find("29")))}, 1);
    EXPECT_EQ(json({"import", folder.write("run.json", whole)})["trialsGrown"], 1);
    EXPECT_EQ(column({"trial", "1"}, "samples"), Json({3, 1}));
}

TEST_F(ToolFiles, DamageInTheMiddleOfJsonCostsOneCase) {
    const auto report = add(replaced(sample("kernelbench-baseline"), "0.02,", "0.02,,"), {}, 1);
    EXPECT_EQ(report["problems"][0]["line"], 2);
    EXPECT_EQ(times("1"), Json({80'000, nullptr}));
}

TEST_F(ToolFiles, GpuModeIsProjectedByItsGroupsOwnStatistic) {
    // The cases take 20 and 80 µs, and the entries 30, 45 and 60.
    for (const auto& [statistic, rank] : {std::pair{"geomean", 2}, {"mean", 3}, {"unspecified", 4}}) {
        library = folder.path(statistic);
        import(gpuModeBoard(statistic));
        json({"calibration", "Toy T100", "10"});
        add(sample("gpumode-reply"));
        EXPECT_THAT(json({"trials"})[0]["missing"].get<std::string>(), HasSubstr("names no GPU"));
        json({"trial-edit", "1", "--gpu", "Toy T100"});
        const auto trial = json({"trials"})[0];
        expectFields(trial, {{"name", "wide tiles"}, {"projectedRank", rank}, {"missing", nullptr}});
        EXPECT_TRUE(trial["projection"]["approximate"]);
    }
    add("* GPU: `Toy T100`\nRanked Benchmark:\n```\n# rows: 64; seed: 7\n#  :stopwatch: 0.05 ms\n```\n");
    EXPECT_EQ(run({"trial", "2"}), 0);
    EXPECT_THAT(out, HasSubstr("This would be 3rd"));
}

TEST_F(ToolFiles, GpuModesFailuresStayWithTheirProblem) {
    import(gpuModeBoard("geomean"));
    add("❌ rows: 8; seed: 7 failed testing:\n\nmismatch at 3\n");
    add("benchmark-count: 2\nbenchmark.0.spec: rows: 8; seed: 7\nbenchmark.0.status: "
        "fail\nbenchmark.0.error: off\ncheck: fail\n");
    add(replaced(sample("gpumode-eval"), "check: pass", "check: fail"));
    EXPECT_EQ(column({"trials"}, "verdict"), Json({"failed", "failed", "failed"}));
    EXPECT_EQ(column({"trials"}, "linkedOperation"), Json({"toy-blend", "toy-blend", "toy-blend"}));
    EXPECT_EQ(json({"trial", "1"})[0]["log"], "mismatch at 3");

    import(gpuModeBoard("geomean", "toy-twin"));
    EXPECT_THAT(json({"trials"})[0]["missing"].get<std::string>(), HasSubstr("toy-blend, toy-twin"));
}

TEST_F(ToolFiles, TheStarterKitsTwoFormsPair) {
    add(sample("starter-kit"));
    add(sample("starter-kit-console"));
    EXPECT_EQ(column({"trials"}, "name")[0], "heron · tuesday");
    EXPECT_EQ(column({"trial", "1", "2"}, "ratio"), Json({1, 1}));
}

TEST_F(ToolFiles, KernelBenchsSamplesAreTrialsAndGiveFastP) {
    add(sample("kernelbench-baseline"));
    add(R"({"1": [{"sample_id": 0, "compiled": true, "correctness": true, "runtime": 0.008, "metadata": {"hardware": "Toy T100"}},
                  {"sample_id": 1, "compiled": false, "correctness": false, "runtime": -1}],
            "2": [{"sample_id": 0, "compiled": true, "correctness": true, "runtime": -1.0, "runtime_stats": {}}]})");
    EXPECT_EQ(column({"trials"}, "passed"), Json({2, 2, 0}));
    EXPECT_EQ(column({"trial", "3"}, "status"), Json({"compile_error"}));
    EXPECT_EQ(run({"trial", "1", "2"}), 0);
    EXPECT_THAT(err, HasSubstr("(2) are correct (fast_0), 50.0% (1) are also faster"));
    json({"trial-edit", "2", "--operation", "level2"});
    EXPECT_EQ(column({"trial", "1", "2"}, "comparable")[0], false);
}

TEST_F(ToolFiles, MetricsKeepTheirUnits) {
    add(sample("liger"));
    expectFields(json({"trial", "1"})[0], {{"case", "pass=forward, H=8, M=4, dtype=torch.bfloat16"}});
    expectFields(json({"trial", "1"})[0]["metrics"]["memory"], {{"value", 12.5}, {"unit", "MB"}});
    add(sample("cutlass"));
    const auto cases = json({"trial", "2"});
    expectFields(cases[0], {{"case", "kernel=toy_gemm, m=8"}, {"bytes", 40'000}, {"flops", 1'000'000}});
    EXPECT_EQ(cases[0]["metrics"]["bandwidth"]["value"], 2);
    EXPECT_EQ(cases[1]["status"], "unchecked");
}

TEST_F(ToolFiles, NvbenchsSamplesAreReadOnlyFromUnderItsFolder) {
    const std::array seconds{1e-5F, 3e-5F, 4e-5F};
    const std::string bytes(reinterpret_cast<const char*>(seconds.data()), sizeof seconds);
    const auto naming = [&](const std::string& path) {
        const auto summary =
            R"("summaries": [{"tag": "nv/json/bin:nv/cold/sample_times", "data": [{"name": "filename", "value": ")" +
            path + "\"}]}, ";
        return json({"import",
                     folder.write("run/out.json", replaced(sample("nvbench"), "\"summaries\": [", summary))});
    };
    folder.write("run/out.json-bin/0.bin", bytes);
    std::filesystem::create_symlink(folder.write("outside.bin", bytes),
                                    folder.path("run/out.json-bin/1.bin"));
    for (const auto& path :
         {std::string("../outside.bin"), folder.path("outside.bin"), std::string("out.json-bin/1.bin")}) {
        EXPECT_EQ(naming(path)["problems"].size(), 1) << path;
    }
    EXPECT_EQ(column({"trials"}, "id"), Json({1}));
    EXPECT_EQ(naming("/elsewhere/out.json-bin/0.bin")["problems"].size(), 0);
    EXPECT_EQ(times("2"), Json({30'000, 30'000}));
}

TEST_F(ToolFiles, ATableAsPeopleSaveItGivesTheSame) {
    add("N,time_ms\n1024,1.5\n2048,1234.25\n", {"--axes", "n"});
    for (const char* saved :
         {"N,time_ms\n\n1024,1.5\n2048,1234.25\n", "N;time_ms\r\n1.024;1,5\r\n;\r\n2.048;1.234,25\r\n",
          "Title\t\n\nn\tTIME_MS\n1 024\t1.5\n2 048\t1,234.25\nby me\t\n",
          "\"N\",\"time_ms\"\n\"1024\",\"1,5\"\n\"2048\",\"1234,25\"\n"}) {
        expectFields(add(saved), {{"trialsKnown", 1}, {"problems", Json::array()}});
    }
    add("N;time_ms\n1;1,234\n", {}, 1);
    EXPECT_THAT(err, HasSubstr("could be a decimal"));
    add("N,time_ms\n1,1,5\n2,3\n", {}, 1);
    EXPECT_THAT(err, HasSubstr("more cells than the heading"));
}

TEST_F(ToolFiles, WhatATableLacksIsNeverGuessed) {
    const std::string table = "size,dtype,Mine\n8,bf16,1.5\n";
    add(table, {}, 1);
    EXPECT_THAT(err, HasSubstr("--axes 'size,dtype' --values 'Mine' --unit UNIT"));
    for (const auto& [options, cause] : std::map<std::vector<std::string>, std::string>{
             {{"--axes", "size", "--values", "Mine"}, "has no unit"},
             {{"--axes", "rows", "--unit", "ms"}, "no column"},
             {{"--axes", "size", "--unit", "MB"}, "no unit of time"}}) {
        add(table, options, 1);
        EXPECT_THAT(err, HasSubstr(cause));
    }
    folder.write("many/a.csv", table);
    EXPECT_EQ(json({"import", folder.path("many")})["skipped"], 1);
    add(table, {"--axes", "size,dtype", "--unit", "us"});
    EXPECT_EQ(times("1"), Json({1500}));
    EXPECT_EQ(json({"import", folder.path("many")})["trialsKnown"], 1);
}

TEST_F(ToolFiles, ThroughputsCompareAndEachColumnIsCheckedAgainstItsOwn) {
    const std::string old = "N,Mine (GB/s),Theirs (GB/s)\n8,100,50\n64,400,50\n";
    const auto slower = replaced(old, "400", "320");
    add(old, {"--axes", "N"});
    add(replaced(slower, "8,100,50", "8,100,51"));
    EXPECT_NEAR(json({"trials"})[0]["geomeanThroughput"].get<double>(), 200, 1e-3);
    expectFields(json({"trial", "1", "3"})[0],
                 {{"ratio", 1.25}, {"firstThroughput", 400}, {"secondThroughput", 320}});
    EXPECT_EQ(column({"versions", "1"}, "regressed"), Json({false, false, true, false}));
    EXPECT_EQ(json({"check", "3", "--against", "previous"}, 1)["against"], 1);
    EXPECT_EQ(json({"check", "4", "--against", "best"})["against"], 2);
    EXPECT_EQ(json({"side-by-side", "1", "3"})["rows"][1]["best"], 1);

    const auto before = folder.write("old.csv", old);
    EXPECT_EQ(json({"check", folder.write("new.csv", slower), "--against", before}, 1)["outcome"],
              "regressed");
    EXPECT_EQ(json({"check", folder.path("new.csv"), "--against", before, "--solution", "theirs"})["outcome"],
              "passed");
    const auto fewer = folder.write("fewer.csv", "N,Mine (GB/s)\n8,100\n64,400\n");
    EXPECT_EQ(json({"check", fewer, "--against", before, "--axes", "N"}, 1)["outcome"], "regressed");
    const auto otherUnit = folder.write("tb.csv", replaced(old, "GB/s", "TFLOPS"));
    EXPECT_EQ(json({"check", otherUnit, "--against", before, "--axes", "N"}, 1)["outcome"], "not_comparable");
}

TEST_F(ToolFiles, AKnownFileThatIsNotReadNamesItsConversion) {
    for (const auto& [content, remedy] : std::vector<std::pair<std::string, std::string>>{
             {std::string("NVIDIA Tegra Profiler Report 1\n\0\0", 33), "nsys stats"},
             {" Time (%)  Total Time (ns)  Instances  Name\n 50.0  1,234,567  4  f(a, b)\n", "nsys stats"},
             {"  k(1), Context 1, Stream 7\n    Section: Occupancy\n", "ncu --csv"},
             {"\"Kernel Name\",\"k\",\n\"Address\",\"Source\",\"# Samples\"\n\"0x10\",\"NOP\",\"4\"\n",
              "source page"},
             {"==ERROR== ERR_NVGPUCTRPERM - no permission\n", "ERR_NVGPUCTRPERM"},
             {R"({"schemaVersion": 1, "traceEvents": []})", "nsys profile"},
             {R"({"benchmarks": [{"max_noise": 0.005, "states": {"Device=0": {}}}]})", "--json"},
             {ncuReport({{}}, 1, 8), "ncu --import"}}) {
        EXPECT_EQ(add(content, {}, 1)["trialsAdded"], 0);
        EXPECT_THAT(err, HasSubstr(remedy));
    }
}

TEST_F(ToolFiles, AProfileLeadsWithItsFiguresAndAdviceByGain) {
    add(sample("ncu-report"));
    expectFields(json({"trials"})[0], {{"gpu", "Toy T100"}, {"operation", "profile of toy"}});
    const auto profile = json({"profile", "1", "--search", "REGISTERS per"});
    expectFields(profile, {{"launch", 1},
                           {"timeNs", 80'000},
                           {"case", "kernel=blend<8>, grid=128×1×1, block=256×1×1, call=1"}});
    expectFields(profile["advice"][0],
                 {{"rule", "Coalescing"}, {"estimatedGainPercent", 30}, {"text", "See the tables."}});
    ASSERT_EQ(profile["counters"].size(), 1);
    EXPECT_EQ(json({"trial", "1"})[0]["bytes"], 4096);

    add(sample("ncu-csv"));
    const auto csv = json({"profile", "2", "--launch", "0", "--search", "memory throughput"});
    EXPECT_EQ(Json({csv["counters"][1]["value"], csv["counters"][0]["value"], csv["counters"][0]["unit"]}),
              Json({8.26, 1.5e9, "byte/s"}));
    expectFields(csv["advice"][0],
                 {{"estimatedGainPercent", 12.5}, {"local", true}, {"text", "Line one,\nline two"}});
}

TEST_F(ToolFiles, TheRawAndSummaryLayoutsGiveTimesBytesAndFlops) {
    add("ID,Process ID,Kernel "
        "Name,device__attribute_display_name,gpu__time_duration.sum,dram__bytes_read.sum,dram__bytes_write."
        "sum,"
        "smsp__cycles_elapsed.avg.per_second,smsp__sass_thread_inst_executed_op_ffma_pred_on.sum.per_cycle_"
        "elapsed\n"
        ",,,,usecond,Kbyte,byte,cycle/nsecond,inst/cycle\n0,7,k,Toy T100,2.5,1.5,\"1,000\",2,10\n1,7,k,Toy "
        "T100,nan,1.5,0,2,10\n");
    const auto launches = json({"trial", "1"});
    expectFields(launches[0], {{"latencyNs", 2500}, {"bytes", 2500}, {"flops", 100'000}});
    expectFields(launches[1], {{"latencyNs", nullptr}, {"status", "unchecked"}});
    add("Process ID,Kernel Name,Invocations,Metric Name,Metric "
        "Unit,Minimum,Maximum,Average\n7.0,k,3,Duration,ms,1.00,4.00,2.00\n");
    EXPECT_EQ(times("2"), Json({2'000'000}));
}

TEST_F(ToolFiles, ProfilesCompareByCounterAndAttachToCases) {
    add(ncuReport({{.kernel = "other"}, {.blocks = 32}, {}}));
    add(ncuReport({{.timeNs = 19'000, .memoryPercent = 80}}));
    add(ncuReport({{.kernel = "blend<16>", .blocks = 5}}));
    add(ncuReport({{.kernel = "renamed"}}));
    const auto changes = json({"profile", "1", "2"});
    EXPECT_EQ(changes["againstLaunch"], 2);
    EXPECT_EQ(Json({changes["counters"][0]["ratio"], changes["counters"][1]["ratio"]}), Json({2, 0.95}));
    EXPECT_EQ(json({"profile", "1", "3"})["againstLaunch"], 1);
    EXPECT_EQ(run({"profile", "1", "4"}), 1);
    EXPECT_EQ(json({"profile", "1", "4", "--against-launch", "0"})["againstLaunch"], 0);

    add(sample("gpumode-eval"));
    EXPECT_EQ(run({"profile-attach", "5", "1"}), 1);
    json({"profile-attach", "5", "1", "--case", "rows=64", "--launch", "1"});
    expectFields(json({"profile", "5"}), {{"profile", 1}, {"launch", 1}});
    EXPECT_EQ(run({"profile", "5", "--case", "rows=8"}), 1);
    json({"trial-remove", "1"});
    EXPECT_EQ(run({"profile", "5"}), 1);
    EXPECT_THAT(err, HasSubstr("no launch attached"));
}

} // namespace
} // namespace ks::test
