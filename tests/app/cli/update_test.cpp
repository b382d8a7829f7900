#include "tests/app/cli/cli_driver.h"
#include "tests/support/loopback_server.h"

#include <SQLiteCpp/SQLiteCpp.h>

namespace ks::test {
namespace {

using testing::HasSubstr;
using Ending = LoopbackServer::Ending;

const Entry ant{"Team Ant", 1000};
const Entry bee{"Team Bee", 900};

class Update : public testing::Test, public CliDriver {
protected:
    void SetUp() override {
        import(exportOf({ant}));
        ASSERT_EQ(run({"settings", "catalog-address", server.address("/latest.json")}), 0);
        server.serveCatalog(newer);
    }

    void expectRefused(const char* cause, const char* timeout = "60") {
        const auto before = readFile(library);
        EXPECT_EQ(run({"update", "--timeout", timeout}), 1);
        EXPECT_THAT(err, HasSubstr(cause));
        EXPECT_THAT(err, HasSubstr("The library is as it was"));
        EXPECT_TRUE(readFile(library) == before);
    }

    const std::string newer = exportOf({ant, bee}, "2026-05-01");
    LoopbackServer server;
};

TEST_F(Update, DownloadsChecksAndImportsOnce) {
    expectFields(json({"update"}), {{"runsAdded", 1}, {"runsKnown", 1}, {"upToDate", false}});
    expectFields(json({"update"}), {{"runsAdded", 0}, {"upToDate", true}});
    EXPECT_THAT(server.requests(), testing::ElementsAre("/latest.json", "/catalog.jsonl", "/latest.json"));
}

TEST_F(Update, IsNotUpToDateAfterRefusingRows) {
    Entry changed = bee;
    changed.columns = {{"runDigest", ant.digest().text()}};
    server.serveCatalog(exportOf({ant, changed}, "2026-05-01"));
    for (int time = 0; time < 2; ++time) {
        expectFields(json({"update"}, 1), {{"rejected", 1}, {"upToDate", false}});
    }
}

TEST_F(Update, ReadsAgainWhatAnOlderVersionImported) {
    json({"update"});
    SQLite::Database(library, SQLite::OPEN_READWRITE)
        .exec("UPDATE imports SET read_whole_by = read_whole_by - 1");
    expectFields(json({"update"}), {{"runsKnown", 2}, {"upToDate", false}});
    expectFields(json({"update"}), {{"upToDate", true}});
}

TEST_F(Update, FollowsRedirects) {
    server.serve("/old", {.body = "moved", .status = 302, .location = "/latest.json"});
    server.serve("/catalog.jsonl", {.body = "moved", .status = 307, .location = server.address("/stored")});
    server.serve("/stored", {newer});
    EXPECT_EQ(json({"update", "--from", server.address("/old")})["runsAdded"], 1);
}

TEST_F(Update, AMirrorsOwnCopyComesBeforeTheOriginal) {
    LoopbackServer mirror;
    mirror.serve("/m/latest.json", {Json{{"file", "catalog.jsonl"},
                                         {"url", server.address("/catalog.jsonl")},
                                         {"sha256", Digest::of(newer).hex()},
                                         {"sizeBytes", newer.size()}}
                                        .dump()});
    EXPECT_EQ(json({"update", "--from", mirror.address("/m/latest.json")})["runsAdded"], 1);
    EXPECT_EQ(mirror.requests().back(), "/m/catalog.jsonl");
    EXPECT_THAT(server.requests(), testing::ElementsAre("/catalog.jsonl"));
}

TEST_F(Update, RefusesARedirectLoop) {
    server.serve("/latest.json", {.status = 302, .location = "/latest.json"});
    expectRefused("redirects in a loop");
}

TEST_F(Update, RefusesWhatIsMissing) {
    server.serve("/catalog.jsonl", {"gone", 404});
    expectRefused("answered 404");
    server.serve("/latest.json", {"busy", 503});
    expectRefused("answered 503");
}

TEST_F(Update, RefusesACutConnection) {
    server.serveCatalog(newer, Ending::Cut);
    expectRefused("connection was cut");
}

TEST_F(Update, RefusesAStall) {
    server.serveCatalog(newer, Ending::Stall);
    expectRefused("stalled", "0.3");
}

TEST_F(Update, RefusesAWrongChecksumOrSize) {
    server.serve("/catalog.jsonl", {std::string(newer).replace(0, 1, " ")});
    expectRefused("wrong checksum");
    server.serve("/catalog.jsonl", {newer.substr(1)});
    expectRefused("but latest.json says");
    server.serve("/catalog.jsonl", {newer + newer});
    expectRefused("sends more than");
}

TEST_F(Update, RefusesWhatIsNoIndex) {
    server.serve("/latest.json", {"<html>Sign in to this network</html>"});
    expectRefused("not a catalog's latest.json");
    server.serve("/latest.json", {R"({"file": "a", "sha256": "b"})"});
    expectRefused("sizeBytes");
    EXPECT_EQ(run({"settings", "catalog-address", "file:///latest.json"}), 1);
}

TEST_F(Update, SaysSoWithNoNetworkAndCreatesNoLibrary) {
    server.goOffline();
    expectRefused("can't be reached");
    library = folder.path("none");
    EXPECT_EQ(run({"update", "--from", server.address("/latest.json")}), 1);
    EXPECT_FALSE(std::filesystem::exists(library));
}

} // namespace
} // namespace ks::test
