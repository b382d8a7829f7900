#include "tests/app/cli/cli_driver.h"
#include "tests/support/serving_fixtures.h"

#include <SQLiteCpp/SQLiteCpp.h>

namespace ks::test {
namespace {

using testing::HasSubstr;

class Serving : public testing::Test, public CliDriver {
public:
    Json importServing(const std::vector<Served>& runs, const std::string& date = "2026-04-01") {
        return import(jsonLines(servingRows(runs, date)));
    }
    Json ranks() { return column({"serving", "--cohort", ant.key()}, "rank"); }

    Served ant;
    Served bee{"Bee Cloud", 1200};
};

TEST_F(Serving, RanksWithinACohortAndCountsApartFromKernels) {
    const Served tied{"Cat Labs", 1200};
    const Served invalid{.submitter = "Dog", .tokensPerSecond = 9000, .status = "invalid"};
    const Served unpublished{
        .submitter = "Eel", .tokensPerSecond = 8000, .columns = {{"publishedAt", nullptr}}};
    const Served larger{.submitter = "Fox", .tokensPerSecond = 5000, .accelerator = "Toy GT100", .count = 16};
    const Served later{.submitter = "Gnu", .tokensPerSecond = 1500, .round = "v2.0"};
    expectFields(import(exportOf({Entry()}) +
                        jsonLines(servingRows({ant, bee, tied, invalid, unpublished, larger, later}))),
                 {{"runsAdded", 1}, {"servingRunsAdded", 7}, {"skipped", 0}, {"problems", Json::array()}});
    EXPECT_EQ(json({"runs"}).size(), 1U);
    EXPECT_EQ(json({"imports"})[0]["runs"], 1);
    EXPECT_EQ(json({"verify"})["servingChecked"], 11);

    EXPECT_EQ(ranks(), Json({1, 1, 3, nullptr, nullptr}));
    expectFields(
        json({"serving", "--cohort", ant.digest()})[2],
        {{"digest", ant.digest()}, {"submitter", "Ant Systems"}, {"value", 1000.25}, {"unit", "tokens_s"}});
    expectFields(json({"serving", "round:2.0"}).at(0), {{"key", later.key()},
                                                        {"model", "toy-lm-99"},
                                                        {"scenario", "server"},
                                                        {"accelerator", "Toy T100"},
                                                        {"runs", 1},
                                                        {"leader", later.digest()}});
    EXPECT_EQ(column({"serving", "GPU:t100"}, "runs"), Json({5, 1})) << "a T100 is no GT100";
    EXPECT_EQ(column({"serving", "submitter:\"bee cloud\"", "-round:v2"}, "runs"), Json({5}));
    EXPECT_EQ(run({"serving", "latency:5"}), 2);
    EXPECT_EQ(run({"serving", "--cohort", "00000000"}), 1);

    EXPECT_EQ(column({"serving", "--cohort", ant.key(), "--across"}, "value"),
              Json({5000.25, 1500.25, 1200.25}));
    EXPECT_EQ(run({"serving", "--cohort", ant.key(), "--across"}), 0);
    EXPECT_THAT(err, testing::AllOf(HasSubstr("Not comparable"), HasSubstr("fictional mark")));
}

TEST_F(Serving, ShowsARunsDetailManifestAndCitation) {
    importServing({ant, bee});
    expectFields(json({"serving-run", ant.digest()}),
                 {{"rank", 2}, {"digestsMatch", true}, {"manifest", ant.manifest()}});
    EXPECT_EQ(run({"serving-run", ant.digest()}), 0);
    for (const auto* part :
         {"Rank 2 of 2 · ✓ 6 digests match", "1,000.25 tokens/s", "Toy rack", "ttft_ms p99 ≤ 450 ms",
          "not measurements", "v1.0 · closed division · entry entry of Ant", "fictional mark"}) {
        EXPECT_THAT(out, HasSubstr(part));
    }
    EXPECT_EQ(run({"serving-run", ant.digest(), "--bibtex"}), 0);
    EXPECT_THAT(out, HasSubstr("{{Ant Systems}}"));
}

TEST_F(Serving, RefusesAnAlteredRunOrKeyAlone) {
    auto rows = servingRows({ant, bee, {"Cat Labs", 900}, {"Dog", 800}});
    rows[1]["row"]["manifest"]["spec"]["measurements"][0]["value"] = 1e6;
    rows[2]["row"]["cohortKey"] = Served{.count = 4}.key();
    rows[3]["row"]["manifest"]["spec"].erase("topology");
    expectFields(json({"import", folder.write("altered", jsonLines(rows))}, 1),
                 {{"servingRunsAdded", 1}, {"rejected", 3}});
    EXPECT_THAT(out, testing::AllOf(HasSubstr("runDigest"), HasSubstr("cohortKey"), HasSubstr("topology")));
}

TEST_F(Serving, FollowsTheNewestCatalogAndItsRemoval) {
    importServing({ant, bee});
    EXPECT_EQ(importServing({ant, bee})["servingRunsAdded"], 0);
    EXPECT_EQ(json({"imports"}).size(), 1U);
    bee.columns = {{"retractedAt", "2026-04-20T00:00:00.000Z"}};
    EXPECT_EQ(importServing({ant, bee, {"Cat Labs", 900}}, "2026-05-01")["servingRunsAdded"], 1);
    bee.columns = Json::object();
    importServing({ant, bee}, "2026-03-15");
    EXPECT_EQ(ranks(), Json({1, 2, nullptr}));
    json({"remove", "2"});
    EXPECT_EQ(ranks(), Json({1, 2}));
    EXPECT_EQ(json({"serving"})[0]["leader"], bee.digest());
}

TEST_F(Serving, ComesToALibraryThatReadTheSameExportWithoutIt) {
    const auto whole = exportOf({Entry()}) + jsonLines(servingRows({ant}));
    import(whole);
    SQLite::Database(library, SQLite::OPEN_READWRITE)
        .exec("DELETE FROM serving_listings; DELETE FROM serving_manifests");
    EXPECT_EQ(json({"serving"}), Json::array());
    expectFields(import(whole), {{"runsAdded", 0}, {"runsKnown", 1}, {"servingRunsAdded", 1}});
    EXPECT_EQ(ranks(), Json({1}));
}

TEST_F(Serving, ADamagedManifestIsFoundNeverRankedAndMended) {
    importServing({ant, bee}, "2026-05-01");
    SQLite::Database(library, SQLite::OPEN_READWRITE)
        .exec("UPDATE serving_manifests SET json = replace(json, '1000.25', '9000.25')");
    EXPECT_EQ(json({"verify"}, 1)["failedDigests"], Json({ant.digest()}));
    EXPECT_EQ(ranks(), Json({1}));
    importServing({ant});
    EXPECT_EQ(ranks(), Json({1, 2}));
}

TEST_F(Serving, ABareManifestIsKeptWithoutARank) {
    importServing({ant});
    EXPECT_EQ(import(bee.manifest().dump())["servingRunsAdded"], 1);
    EXPECT_EQ(ranks(), Json({1, nullptr}));
    EXPECT_EQ(json({"verify"})["checked"], 0);
}

TEST_F(Serving, OfTheRealCatalog) {
    if (realData().empty()) {
        GTEST_SKIP() << "KERNELSCOPE_REAL_DATA is not set";
    }
    expectFields(json({"import", realExport()}),
                 {{"runsAdded", 7857}, {"servingRunsAdded", 722}, {"rejected", 0}});
    EXPECT_EQ(json({"verify"})["servingChecked"], 946);
    const auto sizes = column({"serving"}, "runs");
    EXPECT_EQ(std::pair(sizes.size(), std::count(sizes.begin(), sizes.end(), 1)), std::pair(341UL, 224L));
    const auto ranking = json({"serving", "--cohort", "2b3f21dc0da5"});
    EXPECT_EQ(ranking.size(), 13U);
    expectFields(ranking[0], {{"rank", 1}, {"submitter", "Dell"}, {"value", 1660.71}});
    EXPECT_THAT(ranking[0]["digest"].get<std::string>(), testing::StartsWith("sha256:45f737403739"));
}

} // namespace
} // namespace ks::test
