// What is written for other people, opened as they would open it: in a browser, or by LaTeX.
#include "models/base/text.h"
#include "tests/programs/program.h"
#include "tests/support/serving_fixtures.h"
#include "tests/support/versions.h"

#include <gmock/gmock.h>

namespace ks::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string markup =
    R"(</td><img src=x onerror="document.title='run'"><script>document.title='run'</script>&amp;)";

class ForReaders : public testing::Test {
public:
    ForReaders() {
        cli({"import",
             folder.write("export", exportOf({{markup, 900, 0.7}, {"Bee", 10'000, 0.4}, {"Cat", 2000}}))});
    }

    Finished cli(const Words& arguments, int status = 0) const {
        auto finished = Program(folder.path("library"), arguments).wait();
        EXPECT_EQ(finished.status, status) << finished.err;
        return finished;
    }

    std::string written(Words arguments, const std::string& name) const {
        arguments.insert(arguments.end(), {"--output", folder.path(name)});
        cli(arguments);
        return readFile(folder.path(name));
    }

    /// In the folder. The command line's own arguments follow the script, which ignores them.
    Finished shell(const std::string& script) const {
        return Program("", {}, {"sh", "-c", "cd '" + folder.path() + "' && " + script}).wait();
    }

    bool lacks(const std::string& program) const { return shell("command -v " + program).status != 0; }

    /// What `expression` gives on the page. The browser can resolve no host.
    Json inBrowser(const std::string& page, const std::string& expression,
                   const std::string& flags = "") const {
        folder.write(
            "probe.html",
            page + "<script>const found = JSON.stringify(" + expression +
                "); document.documentElement.textContent = '@@' + encodeURIComponent(found) + '@@'</script>");
        const auto finished =
            shell("HOME=$PWD timeout 120 chromium --headless --no-sandbox --disable-gpu "
                  "--disable-background-networking "
                  "--host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir=profile --dump-dom " +
                  flags + " \"file://$PWD/probe.html\"");
        const auto parts = split(finished.out, "@@");
        std::string json;
        for (auto rest = parts.size() == 3 ? parts[1] : ""; !rest.empty();
             rest.remove_prefix(rest[0] == '%' ? 3 : 1)) {
            json += rest[0] == '%' ? static_cast<char>(std::stoi(std::string(rest.substr(1, 2)), nullptr, 16))
                                   : rest[0];
        }
        return Json::parse(json.empty() ? Json(finished.err).dump() : json);
    }

    void importWeek() const { cli({"import", writeWeek(folder)}); }

    TempFolder folder;
};

TEST_F(ForReaders, APageKeepsMarkupAsTextSortsAndLoadsNothing) {
    if (lacks("chromium")) {
        GTEST_SKIP() << "chromium is not installed";
    }
    const auto page = written({"publish", "--title", markup}, "page.html");
    const std::string probe = R"js((() => {
        const button = [...document.querySelectorAll("th button")].find(one => one.textContent === "Latency");
        const column = () => [...button.closest("table").tBodies[0].rows].map(row => row.cells[button.parentNode.cellIndex].textContent);
        button.click();
        const up = column();
        button.click();
        const body = getComputedStyle(document.body);
        return {up, down: column(), title: document.title, colours: [body.backgroundColor, body.color],
                loaders: document.querySelectorAll("[src], [href], img, link, iframe").length,
                fetched: performance.getEntriesByType("resource").length,
                tips: [...document.querySelectorAll("svg.chart .point > title")].map(one => one.textContent).join("|"),
                text: document.body.innerText};
    })())js";
    const auto seen = inBrowser(page, probe);
    ASSERT_TRUE(seen.is_object()) << seen;
    EXPECT_EQ(seen["title"], markup);
    EXPECT_EQ(seen["up"], Json({"900 ns", "2.00 µs", "10.0 µs"}));
    EXPECT_EQ(seen["down"], Json({"10.0 µs", "2.00 µs", "900 ns"}));
    EXPECT_EQ(std::pair(seen["loaders"], seen["fetched"]), std::pair(Json(0), Json(0)));
    EXPECT_THAT(seen["tips"].get<std::string>(), testing::AllOf(HasSubstr(markup), HasSubstr("900 ns")));
    EXPECT_THAT(seen["text"].get<std::string>(), testing::AllOf(HasSubstr("by latency is " + markup),
                                                                HasSubstr(Entry{"Cat", 2000}.digest().hex()),
                                                                HasSubstr("The Toy Board makers")));
    EXPECT_EQ(seen["colours"][0], "rgb(255, 255, 255)");
    EXPECT_EQ(inBrowser(page, probe, "--blink-settings=preferredColorScheme=0")["colours"],
              Json({"rgb(24, 27, 32)", "rgb(227, 231, 237)"}));
}

TEST_F(ForReaders, EveryKindOfPageEscapesNames) {
    const auto leader = Entry{markup, 900, 0.7}.digest().text();
    const auto other = Entry{"Cat", 2000}.digest().text();
    for (const Words& arguments : {Words{"publish", other},
                                   {"publish", other, leader},
                                   {"publish", "--problem", "007_toy_gemm"},
                                   {"runs"}}) {
        EXPECT_THAT(written(arguments, "page.html"),
                    testing::AllOf(HasSubstr("&#60;img src=x"), Not(HasSubstr("<img"))))
            << arguments.back();
    }
    cli({"publish", "--output", folder.path("page.pdf")}, 2);
    cli({"publish", "nothing-has-this", "--output", folder.path("none.html")}, 1);
    cli({"publish", "--output", folder.path("absent/page.html")}, 1);
}

TEST_F(ForReaders, ATrialsSourceAndPathsGoInOnlyWhenAskedAndAReferenceNever) {
    importWeek();
    cli({"trial-attach", "1", "--replace", folder.write("mine.cu", "my_own<kernel>"),
         folder.write("reference.py", "their_reference"),
         folder.write("problem.json", R"({"atol": "their_tolerance"})")});
    const auto plain = written({"publish", "--trial", "1", "2"}, "plain.html");
    EXPECT_THAT(plain, testing::AllOf(HasSubstr("Side by side"), HasSubstr("not official results"),
                                      Not(HasSubstr("my_own")), Not(HasSubstr("mine.cu")),
                                      Not(HasSubstr(folder.path()))));
    const auto full = written({"publish", "--trial", "1", "2", "3", "--with-source"}, "full.html");
    EXPECT_THAT(full, testing::AllOf(HasSubstr("my_own&#60;kernel"), HasSubstr(folder.path()),
                                     HasSubstr("Speed-up over"), Not(HasSubstr("their_"))));
}

TEST_F(ForReaders, APageAndAFigureSayWhichTrialFailsOrDoesNotCompareWithTheFirst) {
    for (const std::string name : {"first", "wrong", "elsewhere"}) {
        std::vector traces{scanTrace(64, 1, "2026-05-01T00:00:00"), scanTrace(512, 2, "2026-05-01T00:00:00")};
        for (auto& trace : traces) {
            trace["solution"] = name;
            trace["evaluation"]["environment"]["hardware"] = name == "elsewhere" ? "Toy T200" : "Toy T100";
        }
        traces[1]["evaluation"]["status"] = name == "wrong" ? "INCORRECT_NUMERICAL" : "PASSED";
        cli({"import", folder.write(name, jsonLines(traces))});
    }
    EXPECT_THAT(written({"publish", "--trial", "1", "2", "3"}, "page.html"),
                testing::AllOf(HasSubstr("Trial 2: wrong · Failed"), HasSubstr("wrong, fails 1 case<"),
                               HasSubstr("elsewhere, not comparable<")));
}

TEST_F(ForReaders, TablesCompileWithBooktabsAlone) {
    if (lacks("pdflatex")) {
        GTEST_SKIP() << "pdflatex is not installed";
    }
    std::vector<Entry> entries{{R"([1] \input{absent} 100% $x^2_y$ & #~|"` -- Åsa Þ 世界 🙂)", 50},
                               {"*star", 60}};
    for (int i = 0; i < 800; ++i) {
        entries.push_back({"Team " + std::to_string(i), 3000 + i});
    }
    cli({"import", folder.write("more", exportOf(entries) + jsonLines(servingRows({Served()})))});
    std::string tables;
    for (const auto* command : {"runs", "standings", "groups", "problems", "serving", "trials", "gpus"}) {
        tables += cli({command, "--latex"}).out + "\\clearpage\n";
    }
    EXPECT_THAT(tables, testing::AllOf(HasSubstr("Team 799"), HasSubstr("Åsa"), HasSubstr("[U+4E16]"),
                                       HasSubstr("Toy Board makers")));
    for (const std::string packages : {"booktabs", "booktabs,graphicx"}) {
        folder.write("paper.tex", joined({R"(\documentclass{article}\usepackage{)", packages,
                                          "}\\begin{document}\n", tables, R"(\end{document})"},
                                         ""));
        const auto compiled =
            shell("HOME=$PWD pdflatex -no-shell-escape -halt-on-error -interaction=nonstopmode paper.tex");
        EXPECT_EQ(compiled.status, 0)
            << compiled.out.substr(compiled.out.size() - std::min<std::size_t>(compiled.out.size(), 800));
        EXPECT_THAT(compiled.out, Not(HasSubstr("Float too large")));
        EXPECT_EQ(contains(compiled.out, "Overfull \\hbox"), packages == "booktabs");
    }
}

TEST_F(ForReaders, AFigureHasItsSizeItsWordsAndItsData) {
    for (const auto& [name, milliseconds] : {std::pair{"slow", 4.0}, {"quick", 1.0}}) {
        std::vector traces{scanTrace(64, milliseconds, "2026-05-01T00:00:00"),
                           scanTrace(512, 2 + milliseconds, "2026-05-01T00:00:00")};
        for (auto& trace : traces) {
            trace["solution"] = name;
        }
        cli({"import", folder.write(name, jsonLines(traces))});
    }
    const auto svg =
        written({"chart", "speedup", "2", "--baseline", "1", "--size", "127x63.5mm", "--font-size", "7",
                 "--title", "", "--x-label", "Gain", "--rename", "quick=Ours", "--data"},
                "figure.svg");
    EXPECT_THAT(svg, testing::AllOf(HasSubstr(R"(width="127mm" height="63.5mm")"), HasSubstr(">Gain<"),
                                    HasSubstr(">Ours<"), HasSubstr("2.83×"), Not(HasSubstr("quick"))));
    EXPECT_THAT(readFile(folder.path("figure.csv")),
                testing::AllOf(testing::StartsWith("series,label,Speed-up over slow,rows,"),
                               HasSubstr("Ours,4.00×,4,64,"), HasSubstr("Ours,2.00×,2,512,")));
    written({"chart", "speedup", "2", "1", "--along", "rows", "--data"}, "along.pdf");
    EXPECT_THAT(readFile(folder.path("along.csv")), HasSubstr("slow,,64,0.25,"));

    cli({"chart", "progress", "2", "--data", "--output", folder.path("mine.pdf")});
    folder.write("raw.csv", "rows,ms\n64,1\n");
    cli({"chart", "progress", "2", "--data", "--output", folder.path("raw.pdf")}, 1);
    EXPECT_EQ(readFile(folder.path("raw.csv")), "rows,ms\n64,1\n");

    EXPECT_THAT(written({"chart", "progress", "2"}, "mine.svg"), HasSubstr("your"));
    EXPECT_THAT(written({"chart", "progress", "2", "--no-you"}, "mine.svg"), Not(HasSubstr("your")));
    cli({"chart", "progress", "2", "--rename", "absent=x", "--output", folder.path("a.svg")}, 2);
    cli({"chart", "progress", "2", "--size", "30x30mm", "--font-size", "20", "--output",
         folder.path("a.svg")},
        1);
}

} // namespace
} // namespace ks::test
