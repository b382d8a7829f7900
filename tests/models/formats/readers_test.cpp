#include "models/base/text.h"
#include "models/catalog/digest_checks.h"
#include "models/catalog/names.h"
#include "models/library/catalog_store.h"
#include "tests/support/fixtures.h"

#include <gmock/gmock.h>

#include <random>

namespace ks::test {
namespace {

using testing::HasSubstr;

const Entry ant;
const Entry bee{.author = "Team Bee", .latencyNs = 2000};
const Entry cat{.author = "Team Cat", .latencyNs = 3000};
const std::string wrongDigest = Digest::of("something else").text();

TEST(Export, RowsMayComeInAnyOrder) {
    auto rows = exportRows({ant, bee});
    for (unsigned seed = 0; seed < 20; ++seed) {
        std::ranges::shuffle(rows, std::mt19937(seed));
        Shelf shelf;
        shelf.add(jsonLines(rows));
        EXPECT_EQ(shelf.problems(), "");
        EXPECT_EQ(shelf[bee].group->key(), bee.key());
        EXPECT_EQ(shelf[bee].author->name, "Team Bee");
        EXPECT_EQ(shelf[bee].source->license, "CC0-1.0");
        EXPECT_EQ(shelf[bee].id(), bee.id());
    }
}

TEST(Export, AWrongStoredDigestOrKeyRefusesThatRunAlone) {
    for (const auto* column :
         {"runDigest", "protocolKey", "environmentKey", "comparisonKey", "correctnessKey"}) {
        Entry tampered = bee;
        tampered.columns[column] = wrongDigest;
        auto rows = exportRows({ant, tampered});
        for (const std::size_t line : {rows.size(), std::size_t{1}}) {
            Shelf shelf;
            EXPECT_EQ(shelf.add(jsonLines(rows)).rejected, 1);
            EXPECT_THAT(shelf.problems(), testing::StartsWith(fmt::format("{}: /row/{}: ", line, column)));
            EXPECT_EQ(shelf.runCount(), 1U);
            EXPECT_EQ(shelf[ant].rank, 1);
            std::ranges::reverse(rows);
        }
    }
}

TEST(Export, OtherManifestsAreCheckedToo) {
    for (const auto* column : {"semanticDigest", "workloadDigest", "implementationDigest"}) {
        auto rows = exportRows({ant});
        for (auto& row : rows) {
            if (row["row"].contains(column)) {
                row["row"][column] = wrongDigest;
            }
        }
        Shelf shelf;
        EXPECT_EQ(shelf.add(jsonLines(rows)).rejected, 1);
        EXPECT_THAT(shelf.problems(), HasSubstr(std::string(column) + ": digest mismatch"));
    }
}

TEST(Export, ALineCutAnywhereCostsNoOtherLine) {
    const auto victim = exportRows({cat}).back().dump();
    const auto rest = exportOf({ant, bee});
    const auto first = exportRows({ant}).back().dump() + "\n";
    for (std::size_t cut = 1; cut < victim.size(); cut += cut < 60 ? 1 : 13) {
        Shelf shelf;
        const auto& report = shelf.add(victim.substr(0, cut).append("\n").append(first).append(rest));
        ASSERT_EQ(report.runsAdded + report.runsKnown, 3) << cut << shelf.problems();
        ASSERT_GE(report.rejected, 1) << cut;
    }
    for (const auto& remains : {victim.substr(40), std::string("garbage")}) {
        Shelf shelf;
        EXPECT_EQ(shelf.add(fmt::format("{}{}\n{}", first, remains, rest)).rejected, 1);
        EXPECT_THAT(shelf.problems(), testing::StartsWith("2: "));
    }
}

TEST(Export, NewTablesColumnsAndFieldsAreWelcome) {
    const Entry first{.spec = {{"novelty", 1}}, .columns = {{"newColumn", true}}};
    const Entry second{.spec = {{"novelty", 2}},
                       .columns = {{"comparisonKey", nullptr}, {"runDigest", nullptr}}};
    Shelf shelf;
    const auto& report =
        shelf.add(exportOf({first, second}) + R"({"table": "novel", "row": {"a": 1}})"
                                              "\n"
                                              R"({"table": "serving_measurements", "row": {}})");
    EXPECT_EQ(report.runsAdded, 2);
    ASSERT_EQ(report.problems.size(), 1U) << "one warning for the field, not one for each run";
    EXPECT_EQ(report.problems[0].severity, Severity::Warning);
    EXPECT_THAT(shelf.library().catalog().manifestsOf(shelf[second])->run->json, HasSubstr(R"("novelty":2)"));
}

void expectPageFacts(const Shelf& shelf) {
    const Run& run = shelf[ant];
    EXPECT_EQ(shelf.problems(), "");
    EXPECT_EQ(run.publishedRank(), 4);
    EXPECT_EQ(run.author->name, "Team Ant");
    EXPECT_EQ(implementationName(run), "toy kernel");
    EXPECT_EQ(run.page->revision, "r7");
    EXPECT_EQ(run.page->publishedOn, "2026-04-02");
    EXPECT_EQ(run.group->title, "Toy product");
    EXPECT_EQ(run.group->operation, "007_toy_gemm");
    EXPECT_EQ(run.group->workloadLabel, "rows = 64");
    EXPECT_THAT(ant.key(), HasSubstr(run.page->keyPrefix.value()));
}

TEST(Page, KeepsWhatThePageSays) {
    const auto glued = ant.page(4);
    auto apart = replaced(glued, "Primary measurement", "PRIMARY MEASUREMENT");
    for (const std::string label :
         {"\nimplementation", "\nproject", "\nrevision", "\nworkload", "\ncomparison key"}) {
        apart = replaced(apart, label, fmt::format("{}\n", label));
    }
    const auto html = "<!DOCTYPE html><html><head><script>var a = 'Identity';</script></head><body><div>" +
                      replaced(replaced(replaced(replaced(glued, "\"", "&quot;"), "\n\n", "</div><div>"),
                                        "<div>{", "<div><pre>{"),
                               "}</div>", "}</pre></div>");
    for (const auto& text :
         {glued, apart,
          replaced(html, "projectTeam Ant", "<span>project</span><span>Team <!-- -->Ant</span>")}) {
        Shelf shelf;
        shelf.add(text);
        expectPageFacts(shelf);
    }
}

TEST(Page, AnApiReplySaysTheSame) {
    Json reply{
        {"run", {{"id", ant.id()}, {"digest", ant.digest().text()}, {"publishedAt", "2026-04-02T01:00:00Z"}}},
        {"cohort", {{"rank", 4}, {"comparisonKey", ant.key()}}},
        {"implementation", {{"name", "toy kernel"}, {"revision", "r7"}}},
        {"project", {{"name", "Team Ant"}}},
        {"operation", {{"name", "Toy product"}}},
        {"workload", {{"label", "rows = 64"}}},
        {"manifest", ant.bundle()}};
    Shelf shelf;
    shelf.add(reply.dump(1));
    expectPageFacts(shelf);
    EXPECT_EQ(shelf[ant].id(), ant.id());

    reply["run"]["digest"] = wrongDigest;
    EXPECT_EQ(shelf.add(reply.dump()).rejected, 1);
    EXPECT_THAT(shelf.problems(), HasSubstr("/run/digest: digest mismatch"));
}

TEST(Page, SeveralInOneTextAreReadApart) {
    Shelf shelf;
    const auto& report = shelf.add(ant.page(2) + replaced(cat.page(3), "3000", "300") + bee.page(5));
    EXPECT_EQ(report.runsAdded, 2);
    EXPECT_THAT(shelf.problems(), HasSubstr("digest mismatch"));
    EXPECT_EQ(shelf[bee].publishedRank(), 5);
}

TEST(Page, RecordsAroundItAreKept) {
    Shelf shelf;
    EXPECT_EQ(shelf.add(exportOf({ant}) + bee.page(2) + cat.bundle().dump(2)).runsAdded, 3);
    EXPECT_EQ(shelf.problems(), "");
}

TEST(Page, AFoldedManifestSaysHowToCopy) {
    Shelf shelf;
    EXPECT_EQ(shelf.add(replaced(ant.page(1), ant.bundle().dump(2), "")).rejected, 1);
    EXPECT_THAT(shelf.problems(), HasSubstr("open \"Show manifest\""));
}

TEST(Page, ARetractedRunDoesNotRank) {
    Shelf shelf;
    shelf.add(replaced(ant.page(1), "Rank 1 in its comparison group", "Not eligible to rank: RETRACTED"));
    EXPECT_FALSE(shelf[ant].eligible);
}

TEST(Page, AWrongKeyIsCaughtInEitherOrder) {
    const auto page = replaced(bee.page(2), bee.key().substr(0, 23), wrongDigest.substr(0, 23));
    Shelf exportFirst({ant});
    EXPECT_EQ(exportFirst.add(page).rejected, 1);
    EXPECT_THAT(exportFirst.problems(), HasSubstr("comparison key mismatch"));

    Shelf pageFirst;
    pageFirst.add(page);
    pageFirst.add(exportOf({ant}));
    EXPECT_THAT(pageFirst.problems(), HasSubstr("comparison key mismatch"));
    EXPECT_TRUE(anyMismatch(
        checkDigests(pageFirst[bee], *pageFirst.library().catalog().manifestsOf(pageFirst[bee]))));
    pageFirst.add(bee.page(2));
    EXPECT_FALSE(anyMismatch(
        checkDigests(pageFirst[bee], *pageFirst.library().catalog().manifestsOf(pageFirst[bee]))));
}

TEST(Bundle, ItsPartsMustBelongTogether) {
    for (const auto& [part, other] : {std::pair{"protocol", protocol("v9")},
                                      {"environment", environment("Other")},
                                      {"protocol", environment()}}) {
        Json bundle = ant.bundle();
        bundle[part] = other;
        Shelf shelf;
        EXPECT_EQ(shelf.add(bundle.dump()).rejected, 1);
        EXPECT_EQ(shelf.library().catalog().verify()->checked, 0);
    }
}

TEST(Manifests, ABadOneInAnArrayIsRefusedAlone) {
    const auto duplicate =
        replaced(bee.bundle()["run"].dump(), R"("status")", R"("status":"timeout","status")");
    Shelf shelf;
    const auto& report = shelf.add(fmt::format("[\n{},\n{},\n7,\n{}\n]", ant.bundle()["run"].dump(),
                                               duplicate, cat.bundle()["run"].dump()));
    EXPECT_EQ(report.runsAdded, 2);
    EXPECT_EQ(report.rejected, 2);
    EXPECT_THAT(shelf.problems(), HasSubstr("3: /1/spec/status: duplicate key"));
    EXPECT_THAT(shelf.problems(), HasSubstr("4: /2: not a KernelIndex record"));
    EXPECT_EQ(shelf[ant].group->setupLabel, "unknown GPU");
}

TEST(Bundle, ADamagedIndentedOneCostsNoOther) {
    const auto victim = cat.bundle().dump(2);
    const auto good = "\n" + ant.bundle().dump(2) + "\n" + bee.bundle().dump(2);
    for (std::size_t cut = 1; cut < victim.size(); cut += cut < 40 ? 1 : 17) {
        Shelf shelf;
        const auto& report = shelf.add(victim.substr(0, cut) + good);
        ASSERT_EQ(report.runsAdded, 2) << cut << shelf.problems();
        ASSERT_EQ(report.rejected, 1) << cut << shelf.problems();
    }
    const auto array = Json::array({ant.bundle(), bee.bundle(), cat.bundle()}).dump(2);
    for (const auto& damaged : {replaced(array, ": 2000", ": NaN"), array.substr(0, array.size() - 99)}) {
        Shelf shelf;
        const auto& report = shelf.add(damaged);
        EXPECT_EQ(report.runsAdded, 2);
        EXPECT_EQ(report.rejected, 1) << shelf.problems();
    }
}

TEST(Bundle, ProseAroundItIsNoError) {
    for (const std::string prose :
         {"Here is the run: ", "<div align=center>Runs</div>\n", "kind: some notes\n", "[[toc]]\n",
          "# Canonical manifest\n", "The \"fast\": a remark\n"}) {
        Shelf shelf;
        EXPECT_EQ(shelf.add(prose + ant.bundle().dump(2)).runsAdded, 1) << prose;
        EXPECT_EQ(shelf.problems(), "") << prose;
    }
}

TEST(Bundle, AnAuthorComesFromItsTitleEvenWithNoBreakSpaces) {
    const Entry entry{.source = "sol-execbench"};
    Shelf shelf;
    shelf.add(replaced(entry.bundle().dump(), "Team Ant · ", "Team\u00A0Ant\u00A0·\u00A0"));
    EXPECT_EQ(authorName(shelf[entry]), "Team Ant");
}

TEST(Submission, JoinsItsRunsToTheirProjects) {
    Json broken = bee.bundle();
    broken["run"]["spec"].erase("status");
    const Json submission{
        {"projects", Json::array({exportRows({ant})[1]["row"]["manifest"]})},
        {"operations", Json::array({operation()})},
        {"workloads", Json::array({workload(operation())})},
        {"implementations", Json::array({{{"projectSlug", "ants"}, {"manifest", ant.implementation()}}})},
        {"runs", {broken, ant.bundle()}}};
    Shelf shelf;
    EXPECT_EQ(shelf.add(submission.dump()).rejected, 1);
    EXPECT_THAT(shelf.problems(), HasSubstr("/runs/0/run/spec: the field \"status\" is missing"));
    EXPECT_EQ(shelf[ant].author->project, "ants");
    EXPECT_EQ(shelf[ant].group->key(), ant.key());
}

TEST(Folder, OtherKindsAreSkippedThereAndRefusedWhenNamed) {
    const TempFolder folder;
    folder.write("deep/er/run.dat", ant.bundle().dump());
    folder.write("cut.json", bee.bundle().dump(2).substr(0, 300));
    const std::map<std::string, std::string> others{{"notes.txt", "hello"},
                                                    {"empty", ""},
                                                    {"picture", std::string("\x89PNG\0\0", 6)},
                                                    {"package.json", R"({"name": "x"})"},
                                                    {"pod.yaml", "apiVersion: v1\nkind: Pod\n"},
                                                    {"page.html", "<html><p>hi"}};
    for (const auto& [name, content] : others) {
        Shelf shelf;
        EXPECT_EQ(shelf.add(Input::file(folder.write(name, content))).rejected, 1) << name;
        EXPECT_THAT(shelf.problems(), HasSubstr("Kernelscope reads"));
    }
    Shelf shelf;
    const auto& report = shelf.add(Input::file(folder.path()));
    EXPECT_EQ(report.runsAdded, 1);
    EXPECT_EQ(report.skipped, std::ssize(others));
    ASSERT_EQ(report.problems.size(), 1U);
    EXPECT_EQ(report.problems[0].file, folder.path("cut.json"));

    shelf.add(Input::file(folder.path("absent")));
    EXPECT_THAT(shelf.problems(), HasSubstr("cannot read this file"));
}

} // namespace
} // namespace ks::test
