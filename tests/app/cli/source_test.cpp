#include "tests/app/cli/cli_driver.h"
#include "tests/support/board_fixtures.h"
#include "tests/support/gemm_fixtures.h"
#include "tests/support/loopback_server.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <gmock/gmock.h>

namespace ks::test {
namespace {

using testing::HasSubstr;

class PublishedSource : public testing::Test, protected CliDriver {
protected:
    void SetUp() override {
        json({"settings", "site-address", server.address("/site/")});
        import(gemmExport({ant, bee, closed}));
        server.serve(ant.target(), {ant.reply()});
        server.serve(bee.target(), {bee.reply()});
    }

    const GemmRun ant{.code = "import toy\r\n\ttile = 64  # é\nrun()", .license = "MIT"};
    const GemmRun bee{
        .author = "bee", .latencyNs = 120'000, .code = "import toy\n\ttile = 32  # é\nrun()\x1b[2J\rx"};
    const GemmRun closed{.author = "cat", .latencyNs = 130'000};
    LoopbackServer server;
};

TEST_F(PublishedSource, IsDownloadedOnlyOnRequestAndThenKept) {
    EXPECT_EQ(run({"source", ant.digest()}), 1);
    EXPECT_THAT(err, testing::AllOf(HasSubstr("Add --download"),
                                    HasSubstr("https://example.invalid/blob/0123abc/ant")));
    EXPECT_THAT(server.requests(), testing::IsEmpty());
    EXPECT_EQ(run({"source", ant.digest(), "--download"}), 0);
    EXPECT_EQ(out, ant.code);
    EXPECT_THAT(err, HasSubstr("Licence: MIT. From Toy Board."));
    server.goOffline();
    EXPECT_EQ(json({"source", ant.digest(), "--download"})["content"], ant.code);
}

TEST_F(PublishedSource, SteersNoTerminalButIsWrittenAsItIs) {
    run({"source", bee.digest(), "--download"});
    EXPECT_EQ(out.find_first_of("\x1b\r"), std::string::npos);
    EXPECT_THAT(err, HasSubstr("LicenseRef-Toy"));
    run({"source", bee.digest(), "--output", folder.path("kernel.py")});
    EXPECT_EQ(readFile(folder.path("kernel.py")), bee.code);
}

TEST_F(PublishedSource, AFailedDownloadSaysWhyAndKeepsNothing) {
    using enum LoopbackServer::Ending;
    const std::vector<std::pair<LoopbackServer::Reply, const char*>> failures{
        {{bee.reply()}, "where the run's manifest says"},
        {{.status = 404}, "404"},
        {{.status = 429}, "too many requests"},
        {{"<html>Sign in</html>"}, "not one of KernelIndex's API"},
        {{R"({"sourceCode": null})"}, "has no code"},
        {{R"({"sourceCode": {"content": 7}})"}, "has no code"},
        {{.body = ant.reply(), .ending = Cut}, "was cut"},
        {{.body = ant.reply(), .ending = Stall}, "stalled"}};
    for (const auto& [reply, cause] : failures) {
        server.serve(ant.target(), reply);
        EXPECT_EQ(
            run({"source", ant.digest(), "--download", "--timeout", reply.ending == Stall ? "0.3" : "30"}),
            1);
        EXPECT_THAT(err, HasSubstr(cause));
        EXPECT_EQ(run({"source", ant.digest()}), 1);
        EXPECT_EQ(out, "");
    }
}

TEST_F(PublishedSource, ADamagedCopyIsDownloadedAgain) {
    run({"source", ant.digest(), "--download"});
    SQLite::Database(library, SQLite::OPEN_READWRITE).exec("UPDATE downloaded_code SET content = 'other'");
    EXPECT_EQ(run({"source", ant.digest()}), 1);
    run({"source", ant.digest(), "--download"});
    EXPECT_EQ(json({"source", ant.digest()})["content"], ant.code);
}

TEST_F(PublishedSource, IsSetAgainstAnotherRunsOrATrials) {
    run({"source", ant.digest(), bee.digest(), "--download"});
    EXPECT_THAT(out,
                testing::AllOf(HasSubstr("tile = 32"), testing::EndsWith("2 lines removed, 2 added.\n")));
    import(gemmTraces("mine", {{4096, 0.2}}));
    EXPECT_EQ(run({"source", ant.digest(), "--trial", "1"}), 1);
    json({"trial-attach", "1", folder.write("w/a.py", "unrelated"),
          folder.write("w/mine.py", ant.code + "\nagain()")});
    EXPECT_EQ(json({"source", ant.digest(), "--trial", "1"}).back(),
              (Json{{"kind", "added"}, {"line", 4}, {"text", "again()"}}));
}

TEST_F(PublishedSource, WhereThereIsNoneItSaysSo) {
    import(wholeBoard());
    EXPECT_EQ(run({"source", closed.digest(), "--download"}), 1);
    EXPECT_THAT(err, HasSubstr("published no source file"));
    EXPECT_EQ(run({"source", json({"runs", "toy_norm"})[0]["digest"], "--download"}), 1);
    EXPECT_THAT(err, HasSubstr("leaderboard publishes no code"));
    EXPECT_THAT(server.requests(), testing::IsEmpty());
}

TEST_F(PublishedSource, ABundleLetsAColleagueDownloadItButHoldsNoCode) {
    run({"source", ant.digest(), "--download"});
    run({"export", ant.digest()});
    EXPECT_THAT(out, testing::Not(HasSubstr("tile")));
    CliDriver colleague;
    colleague.import(out);
    EXPECT_EQ(colleague.run({"source", ant.digest(), "--download", "--from", server.address("/site/api/v1")}),
              0)
        << colleague.err;
}

} // namespace
} // namespace ks::test
