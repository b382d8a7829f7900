// Tables on a terminal, and the files that --output writes.
#include "models/base/text.h"
#include "tests/app/cli/cli_driver.h"

#include <fstream>

namespace ks::test {
namespace {

using testing::HasSubstr;

class TerminalManners : public testing::Test, public CliDriver {
public:
    TerminalManners() { import(exportOf({ant, bee})); }

    std::size_t widestLine(std::string_view from = "", std::string_view until = "\x01") const {
        const auto start = out.find(from);
        const auto part = out.substr(start, out.find(until, start) - start);
        std::size_t widest = 0;
        for (auto line : split(part, "\n")) {
            std::size_t columns = 0;
            while (!line.empty()) {
                columns += terminalWidth(takeCodePoint(line));
            }
            widest = std::max(widest, columns);
        }
        return widest;
    }

    Entry ant{.author = "A team with a very long name, 世界世界世界世界, that goes on and on",
              .latencyNs = 1234};
    Entry bee{.author = "Bee", .latencyNs = 5678};
};

TEST_F(TerminalManners, ListsFitAnyWidthAndAPipeGetsAll) {
    run({"runs"});
    const auto piped = out;
    EXPECT_GT(widestLine(), 100U);
    for (width = 30; width < 130; *width += 7) {
        for (const auto* command : {"groups", "standings", "problems", "runs"}) {
            EXPECT_EQ(run({command}), 0);
            EXPECT_LE(widestLine(), width) << out;
        }
        EXPECT_THAT(out, testing::AllOf(HasSubstr(ant.digest().brief()), HasSubstr("1.23 µs")));
    }
    width = 40;
    run({"runs"});
    EXPECT_THAT(err, HasSubstr("No room for "));
    run({"runs", "--output", folder.path("runs.txt")});
    EXPECT_EQ(readFile(folder.path("runs.txt")), piped);
}

TEST_F(TerminalManners, AComparisonWrapsAndLosesNothing) {
    width = 50;
    EXPECT_EQ(run({"compare", bee.digest().text()}), 0);
    EXPECT_LE(widestLine("#1 by latency"), 50U) << out;
    EXPECT_THAT(out, HasSubstr("世界"));
}

TEST_F(TerminalManners, ColumnsCanBeChosen) {
    EXPECT_EQ(run({"runs", "--columns", "latencyNs, Rank", "--csv"}), 0) << err;
    EXPECT_THAT(out, testing::StartsWith("latencyNs,rank,attribution\n1234,1,"));
    EXPECT_EQ(run({"runs", "--columns", "nothing"}), 2);
}

TEST_F(TerminalManners, AFilesNameDecidesItsFormatOrIsRefused) {
    for (const auto& [name, part] :
         {std::pair{"t.TEX", "\\toprule"}, {"t.html", "<table"}, {"plain", "Rank"}}) {
        EXPECT_EQ(run({"runs", "--output", folder.path(name)}), 0);
        EXPECT_THAT(readFile(folder.path(name)), HasSubstr(part));
    }
    EXPECT_EQ(run({"runs", "--output", folder.path("t.xlsx")}), 2);
    EXPECT_FALSE(std::filesystem::exists(folder.path("t.xlsx")));
    EXPECT_EQ(run({"runs", "--csv", "--output", folder.path("t.dat")}), 0);
    EXPECT_EQ(run({"show", ant.digest().text(), "--output", folder.path("run.html")}), 0);
    EXPECT_THAT(err, HasSubstr("not what its name says"));
}

TEST_F(TerminalManners, AFailedWriteFailsEvenTheHelp) {
    for (const auto* argument : {"--help", "--version", "runs"}) {
        std::ofstream full("/dev/full");
        std::ostringstream errors;
        EXPECT_EQ(cli::run({"--library", library, argument}, {full, errors}, "9.9"), cli::Exit::Failed)
            << argument;
    }
    EXPECT_EQ(run({"runs", "--output", "/dev/full"}), 1);
}

} // namespace
} // namespace ks::test
