#include "models/base/text.h"
#include "models/formats/inspection.h"
#include "models/formats/text_lines.h"
#include "models/library/catalog_store.h"
#include "models/library/submission_export.h"
#include "models/library/trial_store.h"
#include "models/reports/trial_report.h"
#include "models/search/run_name.h"
#include "models/trials/assessor.h"
#include "tests/models/library/real_data_fixture.h"

#include <gmock/gmock.h>

#include <regex>
#include <set>

namespace ks::test {
namespace {

using testing::HasSubstr;
using Ordered = nlohmann::ordered_json;

class RealTrials : public RealDataFixture {
protected:
    Assessment assessed(TrialId id) {
        return *Assessor(shelf.snapshot(), std::make_shared<const TrialSet>())
                    .assess(*shelf.library().trials().find(id));
    }
};

TEST_F(RealTrials, EveryTraceFileGivesItsKnownFigures) {
    struct Expected {
        std::size_t cases;
        int passed;
        double geomeanNs;
    };
    EXPECT_EQ(add("traces").trials.added, 9);
    EXPECT_EQ(shelf.problems(), "");
    addExport();
    add("leaderboard");
    TrialId id = 0;
    for (const auto& expected : std::initializer_list<Expected>{{3, 3, 45'418},
                                                                {16, 16, 28'564},
                                                                {2, 0, 0},
                                                                {29, 17, 208'940},
                                                                {3, 3, 7'823},
                                                                {43, 29, 62'106},
                                                                {43, 43, 23'707},
                                                                {1, 1, 3'294'116},
                                                                {3, 3, 61'141}}) {
        const auto result = assessed(++id);
        EXPECT_EQ(result.trial->cases.size(), expected.cases) << id;
        EXPECT_EQ(result.passed, expected.passed) << id;
        EXPECT_NEAR(result.geomeanNs.value_or(0), expected.geomeanNs, 0.5) << id;
        EXPECT_EQ(result.solScore || result.projection || result.complete, id == 2) << id;
    }

    const auto official = assessed(2);
    EXPECT_NEAR(*official.solScore, 0.531119, 5e-6);
    EXPECT_EQ(official.fasterCases, 10);
    EXPECT_EQ(official.projection->group->hash.brief(), "cfe0a7e25619");
    EXPECT_THAT(trialReport(official).rank,
                HasSubstr("3rd or lower by latency and by SOL score; only 2 entries are known"));
    EXPECT_EQ(assessed(6).trial->gpu, "NVIDIA H200");
    EXPECT_EQ(assessed(9).link->operation, nullptr);

    const auto baseline = assessed(5);
    for (const auto& item : baseline.cases) {
        const auto best = bestPublished(baseline, item);
        ASSERT_TRUE(best.comparable);
        EXPECT_NEAR(*best.run->latencyNs(), *item.timeNs, 0.5); // These very traces are published.
    }
    const auto a800 = assessed(4);
    EXPECT_NE(bestPublished(a800, a800.cases[0]).run, nullptr);
    EXPECT_FALSE(bestPublished(a800, a800.cases[0]).comparable);

    for (const TrialId known : {1, 2, 3, 4, 5, 8}) {
        const auto bundle = submissionOf(shelf.library(), assessed(known), {"My project"});
        ASSERT_TRUE(bundle) << bundle.error().message;
        const Input input = Input::text("bundle", *bundle);
        const auto inspection = inspect({&input, 1}, Severity::Error);
        EXPECT_TRUE(inspection.problems.empty()) << known;
        EXPECT_EQ(std::ranges::count(inspection.manifests, Kind::BenchmarkRun, &FoundManifest::kind),
                  std::ssize(assessed(known).trial->cases) + (known == 2 ? 1 : 0));
    }
}

TEST_F(RealTrials, TracesAsPeopleSaveThem) {
    add("leaderboard/kernel-038.json");
    add("traces/b200-038-official-figures.jsonl");
    EXPECT_EQ(add("as-saved/traces-terminal-log.txt").trials.known, 1);
    EXPECT_EQ(shelf.problems(), "");

    EXPECT_EQ(add("as-saved/traces-cut-off.jsonl").rejected, 1);
    EXPECT_THAT(shelf.problems(), testing::StartsWith("16: "));
    EXPECT_EQ(assessed(2).trial->cases.size(), 15);

    add("as-saved/traces-zero-time.json");
    EXPECT_EQ(assessed(3).trial->cases.size(), 16);
    EXPECT_EQ(assessed(3).passed, 15);
    EXPECT_EQ(assessed(3).solScore, std::nullopt);
}

TEST_F(RealTrials, RepliesJoinTheCatalogInEitherOrder) {
    const auto expectJoined = [&] {
        for (const auto& [name, rank] : {std::pair{"d73447f0fb6d", 4}, {"22f060b759d6", 5}}) {
            const ks::Run& run = **findRun(*shelf.snapshot(), name);
            EXPECT_EQ(run.group->hash.brief(), "d07d662ad383");
            EXPECT_EQ(run.rank, rank);
            EXPECT_TRUE(run.group->partial);
            EXPECT_EQ(run.author->project, "sol-user-geometric");
        }
        EXPECT_EQ(shelf.runCount(), 7'859);
    };
    addExport();
    for (const auto* number : {"004", "015", "028", "038"}) {
        const auto report = add(fmt::format("leaderboard/kernel-{}.json", number));
        EXPECT_EQ(std::pair(report.problemsRead, report.manifestsAdded), std::pair(1L, 0L)) << number;
    }
    EXPECT_EQ(add("leaderboard/submissions-004.json").runsAdded, 2);
    EXPECT_THAT(shelf.problems(), HasSubstr("only 2 of at least 50 entries"));
    expectJoined();

    shelf = Shelf();
    add("leaderboard/submissions-004.json");
    addExport();
    expectJoined();
}

// The rest writes the catalog's SOL records back as the replies that they came from.

/// The catalog lower-cases axes, but a case's id hashes them as the leaderboard spells them, as in M, sf_K or
/// BLOCK.
std::map<std::string, std::string> spellingOf(const Json& item) {
    std::vector<std::string> names;
    for (const auto& axis : item["axes"].items()) {
        names.push_back(axis.key());
    }
    std::ranges::sort(names, {}, [](const std::string& name) { return replaced(name, "_", " "); });
    static const std::regex shortWord("(^|_)([a-z][0-9]?)(_|$)");
    for (unsigned capitals = 0; capitals < 1U << names.size(); ++capitals) {
        std::map<std::string, std::string> spelling;
        Ordered axes;
        for (std::size_t i = 0; i < names.size(); ++i) {
            // Only short words have capitals, if the name has any.
            std::string name = names[i];
            std::smatch word;
            const bool hasShort = std::regex_search(names[i], word, shortWord);
            const auto first = name.begin() + (hasShort ? word.position(2) : 0);
            if ((capitals >> i & 1U) != 0) {
                std::transform(first, hasShort ? first + 1 : name.end(), first, toupper);
            }
            axes[spelling[names[i]] = name] = item["axes"][names[i]].get<std::int64_t>();
        }
        if (Digest::of(axes.dump()).brief() == item["externalId"].get<std::string>()) {
            return spelling;
        }
    }
    ADD_FAILURE() << "no spelling gives " << item;
    return {};
}

Ordered argumentsOf(const Json& arguments) {
    const std::map<std::string, std::string> dtypes{
        {"bf16", "bfloat16"},       {"fp16", "float16"},           {"fp32", "float32"},
        {"fp64", "float64"},        {"fp8_e4m3", "float8_e4m3fn"}, {"fp8_e5m2", "float8_e5m2"},
        {"fp4_e2m1", "float4_e2m1"}};
    Ordered reply;
    for (const auto& argument : arguments) {
        const Json& type = argument.contains("tensor") ? argument["tensor"] : argument["scalar"];
        const std::string dtype = type["dtype"];
        Ordered shape;
        for (const auto& size : type.value("shape", Json::array())) {
            shape.push_back(size.is_string() ? size.get<std::string>() : size.dump());
        }
        reply[argument["name"].get<std::string>()] = {
            {"shape", shape}, {"dtype", dtypes.contains(dtype) ? dtypes.at(dtype) : dtype}};
    }
    return reply;
}

std::string problemReplyOf(const Json& operation, const Json& suite) {
    const Json& spec = operation["spec"];
    Ordered data{{"id", 1},
                 {"name", operation["metadata"]["title"].get<std::string>()},
                 {"gpu_types", {"B200"}},
                 {"tags", {"L2", "model:any", spec["family"].get<std::string>()}},
                 {"inputs", argumentsOf(spec["inputs"])},
                 {"outputs", argumentsOf(spec["outputs"])}};
    for (const auto& axis : spec["axes"].items()) {
        Json stated = axis.value();
        stated["type"] = stated["role"] == "constant"  ? "const"
                         : stated["role"] == "derived" ? "expr"
                                                       : "var";
        data["axes"][axis.key()] = Ordered::parse(stated.dump());
    }
    const auto spelling = spellingOf(suite["spec"]["cases"][0]);
    for (const auto& item : suite["spec"]["cases"]) {
        Ordered axes;
        for (const auto& axis : item["axes"].items()) {
            axes[spelling.contains(axis.key()) ? spelling.at(axis.key()) : axis.key()] =
                axis.value().get<std::int64_t>();
        }
        data["workloads"].push_back({{"axes", axes}});
    }
    return Ordered{{"data", data}}.dump() + '\n';
}

Json entryOf(const ks::Run& run, const Json& manifest) {
    Json row = manifest["spec"]["sourceNative"]["metrics"];
    row.update({{"id", std::stoi(*run.record->externalId)},
                {"username", run.author->name},
                {"kernel_id", 1},
                {"kernel_name", *run.record->benchmark},
                {"status", "COMPLETED"},
                {"is_correct", true},
                {"gpu_type", "B200"},
                {"evaluation_stack_version", *run.group->protocol->version},
                {"finished_at", replaced(run.record->observedAt.text(), "Z", "999")}});
    return row;
}

TEST_F(RealTrials, EverySolRunOfTheCatalogIsRebuiltToItsDigest) {
    addExport();
    const auto manifest = [&](const Digest& digest) {
        return Json::parse(*shelf.library().catalog().manifestJson(digest));
    };
    std::string replies;
    std::set<Digest> suites;
    Json rows = Json::array();
    for (const auto& run : shelf.snapshot()->runs()) {
        if (run.record->source == solExecBench) {
            rows.push_back(entryOf(run, manifest(run.digest())));
            if (suites.insert(run.record->workload).second) {
                replies +=
                    problemReplyOf(manifest(run.group->workload->operation), manifest(run.record->workload));
            }
        }
    }
    Shelf rebuilt;
    rebuilt.add(replies + Json{{"data", {{"submissions", rows}}}}.dump());
    EXPECT_EQ(rebuilt.problems(), "");
    EXPECT_EQ(rebuilt.runCount(), 705);
    for (const auto& run : rebuilt.snapshot()->runs()) {
        const ks::Run* published = shelf.snapshot()->find(run.digest());
        ASSERT_NE(published, nullptr) << run.record->title.view();
        EXPECT_EQ(run.group->key(), published->group->key());
        EXPECT_EQ(run.author->project, published->author->project);
    }
}

} // namespace
} // namespace ks::test
