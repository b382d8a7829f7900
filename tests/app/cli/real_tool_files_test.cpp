// Real files of other tools, against values that were worked out without Kernelscope.
#include "models/base/text.h"
#include "models/formats/tools/tables.h"
#include "runner/system/process.h"
#include "tests/app/cli/cli_driver.h"

namespace ks::test {
namespace {

class RealToolFiles : public testing::Test, protected CliDriver {
protected:
    void SetUp() override {
        if (realData().empty()) {
            GTEST_SKIP() << "KERNELSCOPE_REAL_DATA is not set";
        }
    }

    /// The cases of all its trials.
    Json casesOf(const std::string& name, std::vector<std::string> options = {}) {
        options.insert(options.begin(),
                       {"import", realData(contains(name, "/") ? name : "tool-files/" + name)});
        const auto ids = json(options)["trials"];
        Json all = Json::array();
        for (const auto& id : ids) {
            const auto cases = json({"trial", id.dump()});
            all.insert(all.end(), cases.begin(), cases.end());
        }
        return all;
    }

    static Json caseWith(const Json& cases, const std::string& text) {
        const auto found = std::ranges::find_if(
            cases, [&](const Json& one) { return contains(one["case"].get<std::string>() + ',', text); });
        return found != cases.end() ? *found : Json();
    }
};

TEST_F(RealToolFiles, EachHasItsCasesAndTimes) {
    for (const auto& [name, count, which, time] :
         std::vector<std::tuple<std::string, int, std::string, double>>{
             {"kernelbench-eval.json", 54, "problem=1,", 4'670'000},
             {"kernelbench-baseline.json", 250, "problem=1,", 2'660'000},
             {"liger.csv", 296, "pass=forward, V=4096,", 532'416},
             {"ncu-details-german.csv", 2, "", 9'850'000},
             {"ncu-details-nan.csv", 4, "", 139'910'000},
             {"ncu-raw-a100.csv", 1, "", 8'261'906'816},
             {"ncu-metrics.csv", 9, "", 10'776'576},
             {"ncu-details-in-a-log.log", 1, "", 406'240},
             {"nvbench-ref.json.zst", 126, "BlockSize=64, NumBlocks=64,", 6'485'690},
             {"nvbench-cmp.json.zst", 126, "BlockSize=64, NumBlocks=64,", 6'484'057},
             {"google-benchmark-new.json", 7, "gemm/1024", 10'444.8},
             {"google-benchmark-2017.json", 32, "", 6'832},
             {"cutlass.gemm.csv", 12, "", 1'548'980},
             {"nsys-kernel-summary.csv", 9, "=flash_fwd_kernel,", 1'514'451},
             {"hard-cases/14-starter-kit.json", 2, "", 20'000},
             {"hard-cases/15-starter-kit-console.txt", 2, "", 20'000}}) {
        const auto cases = casesOf(name);
        EXPECT_EQ(cases.size(), count) << name;
        EXPECT_NEAR(caseWith(cases, which)["latencyNs"].get<double>(), time, 0.5) << name;
    }
    EXPECT_EQ(json({"trials"})[0]["passed"], 42);
    EXPECT_EQ(run({"import", realData("tool-files/ncu-text.txt")}), 1);
    EXPECT_THAT(err, testing::HasSubstr("Nsight Compute's text output"));
}

TEST_F(RealToolFiles, CountersGiveBytesFlopsAndThroughputs) {
    const auto raw = casesOf("ncu-raw-a100.csv")[0];
    EXPECT_EQ(raw["bytes"], 3'033'245'342'464);
    EXPECT_NEAR(raw["flops"].get<double>(), 1.6093e12, 5e7);
    expectFields(casesOf("ncu-metrics.csv")[0], {{"bytes", 32'746'880}, {"flops", 2'148'532'224}});
    expectFields(casesOf("cutlass.gemm.csv")[0], {{"bytes", 52'428'800}, {"flops", 38'664'142'848}});
    const auto german = casesOf("ncu-details-german.csv")[0]["metrics"];
    EXPECT_EQ(german["sm__throughput.avg.pct_of_peak_sustained_elapsed"]["value"], 11.94);
    EXPECT_EQ(german["gpu__compute_memory_throughput.avg.pct_of_peak_sustained_elapsed"]["value"], 98.54);
    const auto triton = casesOf("triton-layer-norm.csv", {"--axes", "N"});
    ASSERT_EQ(triton.size(), 60);
    EXPECT_NEAR(triton[29]["metrics"]["throughput"]["value"].get<double>(), 423.997, 1e-3);
    EXPECT_NEAR(triton[59]["metrics"]["throughput"]["value"].get<double>(), 178.251, 1e-3);
}

TEST_F(RealToolFiles, TheCatalogsSourcesFindWhatIsPublished) {
    json({"import", realExport(), realData("later/liger-and-kernelbench.jsonl")});
    casesOf("gpumode-reply.txt", {"--gpu", "B200"});
    casesOf("gpumode-eval.txt", {"--gpu", "B200"});
    EXPECT_EQ(column({"trials"}, "projectedRank"), Json({112, 101, 101}));
    EXPECT_THAT(json({"trials"})[1]["projection"]["group"].get<std::string>(),
                testing::HasSubstr("e1c3a98e359c"));

    // The catalog's runs were made from these very files, so the best is never slower than a case.
    for (const auto& [name, linked] : {std::pair{"liger.csv", 36}, {"kernelbench-baseline.json", 1}}) {
        auto cases = casesOf(name).get<std::vector<Json>>();
        std::erase_if(cases, [](const Json& one) { return one["ratioToBest"].is_null(); });
        EXPECT_EQ(cases.size(), linked) << name;
        EXPECT_TRUE(std::ranges::all_of(cases, [](const Json& one) { return one["ratioToBest"] >= 1; }))
            << name;
    }
    const auto kit =
        folder.write("kit.txt", "fused_add_rmsnorm_h2048:\n Workload 906efdc6...: PASSED | 0.009 ms\n");
    const auto id = json({"import", kit, "--gpu", "B200"})["trials"][0].dump();
    EXPECT_EQ(json({"trial", id})[0]["bestNs"], 7667);
}

/// KERNELSCOPE_NCU names an installation of Nsight Compute: the folder with `ncu` and `extras/samples`.
TEST(NsightCompute, AgreesWithOurReaderOnEveryMetricOfItsSamples) {
    const char* installed = std::getenv("KERNELSCOPE_NCU");
    if (installed == nullptr) {
        GTEST_SKIP() << "KERNELSCOPE_NCU is not set";
    }
    const std::filesystem::path root(installed);
    int reports = 0;
    for (const auto& file : std::filesystem::recursive_directory_iterator(root / "extras/samples")) {
        if (file.path().extension() != ".ncu-rep") {
            continue;
        }
        ++reports;
        const auto lines = runner::outputOf({root / "ncu", "--import", file.path(), "--csv", "--page", "raw",
                                             "--print-units", "base"})
                               .value();
        ASSERT_EQ(lines.size(), 3) << file;
        const auto names = cellsOf(lines[0], ',');
        const auto units = cellsOf(lines[1], ',');
        const auto values = cellsOf(lines[2], ',');
        CliDriver cli;
        cli.json({"import", file.path()});
        std::map<std::string, Json> ours;
        const auto counters = cli.json({"profile", "1"})["counters"];
        for (const auto& counter : counters) {
            ours[counter["name"]] = counter;
        }
        int compared = 0;
        for (auto place = static_cast<std::size_t>(std::ranges::find(names, "CC") - names.begin()) + 1;
             place < names.size(); ++place) {
            const auto theirs = parseNumber(replaced(values.at(place), ",", ""));
            if (values[place].empty()) {
                continue;
            }
            ASSERT_TRUE(ours.contains(names[place])) << file << names[place];
            const Json& own = ours[names[place]];
            if (theirs) {
                EXPECT_NEAR(own["value"].get<double>(), *theirs, 0.0051 + 1e-11 * *theirs)
                    << file << names[place];
                EXPECT_THAT(own["unit"].get<std::string>(), testing::AnyOf("", units.at(place)))
                    << names[place];
            } else {
                EXPECT_EQ(own["text"], values[place]) << file << names[place];
            }
            ++compared;
        }
        EXPECT_GT(compared, 400) << file;
    }
    EXPECT_GE(reports, 6);
}

} // namespace
} // namespace ks::test
