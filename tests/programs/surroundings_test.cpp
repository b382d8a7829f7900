// The same files give the same answers in any folder, locale and time zone.
#include "models/base/text.h"
#include "runner/system/process.h"
#include "tests/app/cli/cli_driver.h"
#include "tests/programs/program.h"
#include "tests/support/board_fixtures.h"

#include <clocale>

namespace ks::test {
namespace {

const Entry ant{.author = "İki Équipe", .latencyNs = 1'234'567, .score = 0.625};
const Entry bee{.author = "Team Bee", .latencyNs = 2'500'000, .date = "2026-03-29"};

/// What the command line says of a folder of files in several forms, times of day among it.
template <class Run>
std::string answers(const TempFolder& folder, const std::string& name, Run run) {
    folder.write(name + "/export", exportOf({ant}));
    folder.write(name + "/page", bee.page(2));
    folder.write(name + "/board", wholeBoard());
    folder.write(name + "/traces", tracesOf());
    folder.write(name + "/yaml",
                 "apiVersion: kernelindex.dev/v1alpha1\nkind: BenchmarkProtocol\nmetadata: {name: y}\n"
                 "spec: {harness: {name: Y}, measurement: {timer: t, primaryStatistic: mean}, x: 1.5}\n");
    std::string text = run({"import", folder.path(name)});
    for (const auto& words : std::vector<Words>{{"runs", "--json"},
                                                {"runs", "--csv", "LATENCY<1.5ms", "observed>=2026-03-01"},
                                                {"compare", ant.id(), bee.digest().text()},
                                                {"trials"},
                                                {"trial", "1", "--csv"}}) {
        text += run(words);
    }
    return text +
           Json::parse(run({"digest", "--json", folder.path(name + "/yaml")})).at(0).at("digest").dump();
}

std::string answersIn(const std::string& name, const Words& wrapper) {
    const TempFolder folder;
    return answers(folder, name, [&](const Words& words) {
        const auto finished = Program(folder.path(name + " too/" + name), words, wrapper).wait();
        EXPECT_EQ(finished.status, 0) << finished.err;
        return finished.out;
    });
}

TEST(Surroundings, AnyFolderName) {
    const auto plain = answersIn("plain", {});
    ASSERT_THAT(plain, testing::StartsWith("Added 5 runs"));
    for (const auto* name : {"-rf  *", "実験 é", "latin1 \xE9\xFF", "a\nb\t\x1b", "it's \"$(x)\" `y` \\",
                             "file:a?mode=ro&b=%20#c", ":memory:", "{0} {} %s"}) {
        EXPECT_EQ(answersIn(name, {}), plain) << name;
    }
}

TEST(Surroundings, AnyTimeZoneOrNoEnvironmentAtAll) {
    const auto plain = answersIn("plain", {"env", "TZ=UTC0"});
    for (const auto* setting : {"TZ=EAST-13:45", "TZ=WEST+12", "TZ=CET-1CEST,M3.5.0,M10.5.0/3", "LC_ALL=C",
                                "LC_ALL=xx_XX.unknown", "--ignore-environment"}) {
        EXPECT_EQ(answersIn("plain", {"env", setting}), plain) << setting;
    }
}

// Qt adopts the user's locale for the whole process, so the window reads files under it.
TEST(Surroundings, ALocaleWithDecimalCommasAndADotlessI) {
    const TempFolder locales;
    if (!runner::outputOf({"localedef", "-i", "tr_TR", "-f", "ISO-8859-9", locales.path("tr_TR")})) {
        GTEST_SKIP() << "it needs the package locales";
    }
    const auto plain = answersIn("plain", {});
    setenv("LOCPATH", locales.path().c_str(), 1);
    ASSERT_NE(std::setlocale(LC_ALL, "tr_TR"), nullptr);
    EXPECT_STREQ(std::localeconv()->decimal_point, ",");
    CliDriver cli;
    const auto turkish = answers(cli.folder, "plain", [&](const Words& words) {
        EXPECT_EQ(cli.run(words), 0) << cli.err;
        return cli.out;
    });
    std::setlocale(LC_ALL, "C");
    unsetenv("LOCPATH");
    EXPECT_EQ(turkish, plain);
}

} // namespace
} // namespace ks::test
