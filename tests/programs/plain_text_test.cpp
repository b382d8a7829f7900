// Markup, formulas, quotes and control characters, through every command that prints what was imported.
#include "app/cli/commands.h"
#include "models/base/text.h"
#include "tests/app/cli/cli_driver.h"
#include "tests/programs/program.h"
#include "tests/support/board_fixtures.h"
#include "tests/support/loopback_server.h"

#include <set>

namespace ks::test {
namespace {

using testing::HasSubstr;

const std::string hostile =
    "=Hx(1)<i>|*a*\"';DROP TABLE notes;--}%{}\\x$(id)\x1b[2J\r\u009b\x7f\u202E,@y\n+z";

void expectSafeOnATerminal(std::string_view text) {
    for (const auto line : split(text, "\n")) {
        ASSERT_EQ(printable(line), line);
    }
}

void expectCsv(std::string_view text) {
    std::set<std::size_t> widths;
    Words cells(1);
    bool inQuotes = false;
    for (const char c : text) {
        if (c == '"') {
            inQuotes = !inQuotes;
        } else if (inQuotes || (c != ',' && c != '\n')) {
            cells.back() += c;
        } else {
            // A spreadsheet that ignores the quotation marks starts a cell on each line.
            for (const auto line : split(cells.back(), "\n")) {
                EXPECT_TRUE(line.find_first_of("=+-@") != 0 || parseNumber(line)) << line;
            }
            if (c == '\n') {
                widths.insert(std::exchange(cells, {}).size());
            }
            cells.emplace_back();
        }
    }
    EXPECT_EQ(widths.size(), 1U) << text;
}

void expectMarkdown(std::string text) {
    for (const auto* escaped : {"\\\\", "\\<", "\\|", "\\*", "\\["}) {
        text = replaced(text, escaped, "_");
    }
    for (const auto* live : {"<i>", "|*", "*a*", "[2J"}) {
        EXPECT_THAT(text, testing::Not(HasSubstr(live)));
    }
}

class PlainText : public testing::Test, public CliDriver {
protected:
    void SetUp() override {
        rival.author += " too";
        rival.latencyNs = 2000;
        larger.rows = 128;
        auto catalog = exportOf({entry, rival, larger});
        for (const auto* plain : {"\"Toy Board\"", "\"The Toy Board makers\"", "\"CC0-1.0\""}) {
            catalog = replaced(catalog, plain, Json(hostile).dump());
        }
        auto failed = trace(64, 1, {{"status", "RUNTIME_ERROR"}, {"log", hostile}, {"performance", nullptr}});
        failed["solution"] = failed["definition"] = failed["evaluation"]["environment"]["hardware"] = hostile;
        file =
            folder.write(hostile + "\xFF", catalog + tracesOf(hostile) + failed.dump() + '\n' +
                                               problemReply().dump() + '\n' + entriesReply({{1, hostile}}));
        for (const auto name : settingNames) {
            if (name.ends_with("-address")) {
                ASSERT_EQ(run({"settings", std::string(name), server.address("/")}), 0);
            }
        }
        for (const Words& words :
             {Words{"import", file},
              {"note", "add", entry.id(), "--kind", "regression", "--text", hostile, "--author", hostile},
              {"search", "save", hostile, "sol>0"},
              {"settings", "me", "toy-" + Digest::of(hostile).brief()}}) {
            ASSERT_EQ(run(words), 0) << err;
            expectSafeOnATerminal(out + err);
        }
    }

    /// What each command that has output formats is asked.
    std::vector<std::pair<Words, cli::Prints>> questions() const {
        const std::map<std::string, std::string> operands{
            {"GROUP", entry.id()}, {"RUN", entry.id()}, {"PATH", file}, {"ID", "1"}};
        std::vector<std::pair<Words, cli::Prints>> all{
            {{"show", entry.id()}, cli::Prints::Text},
            {{"cite", entry.id(), "--bibtex"}, cli::Prints::Text},
            {{"trial", "2"}, cli::Prints::List},
            {{"trial", "1", "2"}, cli::Prints::List},
            {{"standings", "--me"}, cli::Prints::List},
            {{"standings", "--me", "--versus", rival.author}, cli::Prints::List}};
        for (const auto& command : cli::allCommands()) {
            const auto name = split(command.name, " ");
            Words words(name.begin(), name.end());
            if (command.operands.least > 0 && operands.contains(command.operands.name)) {
                words.push_back(operands.at(command.operands.name));
            }
            if (command.prints != cli::Prints::Text) {
                all.emplace_back(words, command.prints);
            }
        }
        return all;
    }

    LoopbackServer server;
    Entry entry{.author = hostile, .score = 0.7, .operation = hostile, .stack = hostile, .gpu = hostile};
    Entry rival = entry;
    Entry larger = entry;
    std::string file;
};

TEST_F(PlainText, InEveryFormatOfEveryCommand) {
    int showedIt = 0;
    for (const auto& [question, prints] : questions()) {
        for (const std::string format : {"", "--json", "--csv", "--markdown"}) {
            if (prints != cli::Prints::List && format != "" && format != "--json") {
                continue;
            }
            auto words = question;
            words.insert(words.end(), format.empty() ? 0 : 1, format);
            SCOPED_TRACE(printable(joined(words, " ")));
            const int status = run(words);
            expectSafeOnATerminal(out + err);
            showedIt += contains(out, "=Hx") ? 1 : 0;
            if (status == 0) {
                format == "--csv" ? expectCsv(out) : format == "--markdown" ? expectMarkdown(out) : void();
                EXPECT_TRUE(format != "--json" || Json::accept(out));
            }
        }
    }
    EXPECT_GT(showedIt, 60);
}

TEST_F(PlainText, NothingOfItIsLostOnTheWayToAnotherLibrary) {
    CliDriver other;
    for (const Words& words : {Words{"export", entry.id()}, {"note", "export"}}) {
        ASSERT_EQ(run(words), 0);
        other.import(out);
    }
    EXPECT_EQ(other.column({"runs"}, "author"), Json{hostile});
    EXPECT_EQ(other.column({"note", "list"}, "text"), Json{hostile});
    EXPECT_EQ(column({"search", "list"}, "name"), Json{hostile});
}

TEST_F(PlainText, InBibtex) {
    ASSERT_EQ(run({"cite", entry.id(), "--bibtex"}), 0);
    EXPECT_EQ(std::ranges::count(out, '{'), std::ranges::count(out, '}'));
    EXPECT_THAT(out,
                HasSubstr(R"(\textbraceright{}\%\textbraceleft{}\textbraceright{}\textbackslash{}x\$(id))"));
}

TEST_F(PlainText, InAChart) {
    const auto chart = folder.path(hostile + ".svg");
    const auto drawn = Program(library, {"chart", "ranking", entry.id(), "--output", chart}).wait();
    ASSERT_EQ(drawn.status, 0) << drawn.err;
    expectSafeOnATerminal(drawn.out);
    const auto svg = readFile(chart);
    EXPECT_THAT(svg, HasSubstr("=Hx(1)&lt;i&gt;"));
    EXPECT_EQ(svg.find("<i>"), std::string::npos);
    EXPECT_EQ(svg.find('\x1b'), std::string::npos);
}

TEST_F(PlainText, InEveryRefusal) {
    for (const Words& words :
         {Words{hostile},
          {"--" + hostile},
          {"runs", hostile + ":1"},
          {"runs", "--sort", hostile},
          {"show", hostile},
          {"history", "op:none", hostile},
          {"compare", entry.id(), "--by", hostile},
          {"standings", "--author", "nobody " + hostile},
          {"import", hostile},
          {"validate", folder.write("bad", Json{{"kind", hostile}, {hostile, 1}}.dump())},
          {"runs", "--output", folder.path("none/" + hostile)}}) {
        EXPECT_NE(run(words), 0) << printable(words.back());
        expectSafeOnATerminal(out + err);
    }
}

} // namespace
} // namespace ks::test
