// The shapes that KernelIndex's exports have taken on since its first.
#include "tests/app/cli/cli_driver.h"

namespace ks::test {
namespace {

using testing::HasSubstr;

const Entry ant{"Team Ant", 1000};
const Entry bee{"Team Bee", 1200};

class LaterCatalog : public testing::Test, public CliDriver {
protected:
    /// The entries' export, with `columns` merged into each row of one table.
    static std::string patched(const std::vector<Entry>& entries, const char* table, const Json& columns) {
        auto rows = exportRows(entries);
        for (auto& row : rows) {
            if (row["table"] == table) {
                row["row"].merge_patch(columns);
            }
        }
        return jsonLines(rows);
    }
};

TEST_F(LaterCatalog, ARetractionCountsInAnyShape) {
    for (const auto& [reason, warned] :
         {std::pair{Json{{"reason", "forged timer"}, {"actor", "moderation"}}, false},
          {Json("forged timer"), false},
          {Json::array({"forged timer"}), true},
          {Json(7), true}}) {
        library += "+";
        import(exportOf({ant, bee}));
        Entry retracted = ant;
        retracted.columns = {{"retractedAt", "2026-05-01T00:00:00.000Z"}, {"retractionReason", reason}};
        EXPECT_EQ(import(exportOf({retracted, bee}, "2026-05-01"))["rejected"], 0) << reason;
        EXPECT_EQ(err.find("warning") != std::string::npos, warned) << err;
        EXPECT_EQ(column({"runs", "rank=1"}, "author"), Json({"Team Bee"})) << reason;
        run({"show", ant.id()});
        EXPECT_EQ(out.find("forged timer") == std::string::npos, warned) << out;
    }
}

TEST_F(LaterCatalog, NoColumnOutsideADigestCostsARun) {
    for (const auto& [table, columns] : std::map<const char*, std::vector<const char*>>{
             {"benchmark_runs",
              {"id", "sourceId", "comparisonKey", "publishedAt", "supersedesId", "protocolKey",
               "independentReplicationCount", "reproducedByKernelindex"}},
             {"operations", {"id", "name", "slug", "family", "tags"}},
             {"implementations", {"projectId", "role", "sourceAvailable"}},
             {"projects", {"id", "name", "slug", "kind"}},
             {"sources", {"id", "name", "policy"}}}) {
        for (const char* name : columns) {
            CliDriver fresh;
            expectFields(fresh.import(patched({ant, bee}, table, {{name, {{{"new", "shape"}}}}})),
                         {{"runsAdded", 2}, {"rejected", 0}});
            EXPECT_THAT(fresh.err, HasSubstr(name));
        }
    }
}

TEST_F(LaterCatalog, ATimeUnderANanosecondIsKeptAndUnranked) {
    const auto timed = [](const char* author, double seconds) {
        const Json time{{"metric", "score"}, {"statistic", "geomean"}, {"unit", "s"}, {"value", seconds}};
        return Entry{.author = author, .spec = {{"timing", nullptr}, {"measurements", {time}}}};
    };
    import(timed("Team Fox", 5e-10).bundle().dump());
    import(timed("Team Gnat", 2e-9).bundle().dump());
    EXPECT_EQ(column({"runs"}, "rank"), Json({1, nullptr}));
    run({"show", column({"runs"}, "digest").at(1)});
    EXPECT_THAT(out, HasSubstr("IMPLAUSIBLE_TIME"));
}

TEST_F(LaterCatalog, ABenchRecordIsOneRunHoweverItsTimeIsSpelled) {
    Json record{{"project", {{"name", "Team Ant"}}},
                {"operation", {{"specDigest", digestOf(operation(ant.operation))}}},
                {"implementation", {{"name", "toy kernel"}, {"language", "cuda"}}},
                {"workload", workload(operation(ant.operation), 8)["spec"]},
                {"protocol", protocol("v1")["spec"]},
                {"environment", environment("Toy T100")["spec"]},
                {"run", {{"timing", {{"primaryStatistic", "mean"}, {"latencyNs", {{"mean", 700}}}}}}}};
    record["workload"].erase("operationSpecDigest");
    for (const auto* time :
         {"2026-03-01T12:00:00.000Z", "2026-03-01 12:00:00", "2026-03-01T17:30:00+05:30"}) {
        record["run"]["observedAt"] = time;
        import(record.dump(2));
    }
    EXPECT_EQ(column({"runs"}, "latencyNs"), Json({700}));
    EXPECT_EQ(column({"runs"}, "author"), Json({"Team Ant"}));
    record["run"]["observedAt"] = "01/02/2026";
    EXPECT_EQ(run({"import", folder.write("unclear", record.dump(2))}), 1);
    EXPECT_THAT(err, HasSubstr("observedAt"));
}

TEST_F(LaterCatalog, RolesSlugsAliasesAndBothFamiliesAreFound) {
    const Json alias{{"table", "operation_aliases"},
                     {"row", {{"operationId", "o1"}, {"alias", "older-name"}}}};
    import(
        patched({ant}, "operations", {{"id", "o1"}, {"slug", "small-product"}, {"family", "renamed-kin"}}) +
        jsonLines({alias}));
    import(patched({{.author = "Team Bee", .operation = "008_toy_scan"}}, "implementations",
                   {{"role", "llm-generated"}}));
    for (const char* query : {"op:small-product", "op:older-name", "family:renamed-kin"}) {
        EXPECT_EQ(column({"runs", query}, "author"), Json({"Team Ant"})) << query;
    }
    EXPECT_EQ(json({"runs", "family:" + operation()["spec"]["family"].get<std::string>()}).size(), 2);
    EXPECT_EQ(column({"runs", "role:generated"}, "author"), Json({"Team Bee"}));
    EXPECT_EQ(column({"runs", "role:generated"}, "role"), Json({"llm-generated"}));
}

TEST_F(LaterCatalog, OnlyTheNewestStackOfASourceIsCurrent) {
    import(exportOf(
        {{.author = "Team Ant", .stack = "v1.9"},
         {.author = "Team Bee", .stack = "v1.10"},
         {.author = "Team Cat", .operation = "008_toy_scan", .stack = "v1.0", .source = "other-board"}}));
    EXPECT_EQ(column({"runs", "is:current"}, "author"), Json({"Team Bee", "Team Cat"}));
    EXPECT_EQ(json({"runs"}).size(), 3);
}

} // namespace
} // namespace ks::test
