#include "models/base/text.h"
#include "models/library/catalog_store.h"
#include "tests/app/cli/cli_driver.h"

#include <fcntl.h>
#include <unistd.h>

namespace ks::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const Entry ant{"Team Ant", 1000, 0.8};
const Entry bee{"=B|e*e* {<b>} 100%", 1250, 0.9};
const Entry paged{.author = "Team Cat", .latencyNs = 5000, .stack = "v1"};

class Keeping : public testing::Test, public CliDriver {
protected:
    void SetUp() override { import(exportOf({ant, bee})); }

    std::string addNote(const std::string& text) {
        return json({"note", "add", ant.digest().brief(), "--kind", "reproduced", "--text", text})["id"];
    }

    static Json exchange(CliDriver& from, CliDriver& to) {
        EXPECT_EQ(from.run({"note", "export"}), 0);
        return to.import(from.out);
    }
};

TEST_F(Keeping, ANoteIsAddedEditedAndDeletedAndLeavesTheEvidenceAlone) {
    const std::string id =
        json({"note", "add", ant.digest().brief(), "--kind", "regression", "--text", "-5% [now]\nslower",
              "--measured", "1.05 us", "--link", "https://example.invalid/log"})["id"];
    auto shown = json({"show", ant.digest().text()});
    EXPECT_EQ(shown["evidence"], "reported");
    expectFields(shown["notes"][0],
                 {{"id", id}, {"kind", "regression"}, {"text", "-5% [now]\nslower"}, {"measuredNs", 1050}});
    EXPECT_EQ(column({"runs", "is:noted"}, "author"), Json({ant.author}));

    ASSERT_EQ(run({"note", "list", "--csv"}), 0);
    EXPECT_THAT(out, HasSubstr(",\"'-5% [now]\nslower\","));

    ASSERT_EQ(run({"note", "edit", id.substr(0, 6), "--text", "fine", "--measured", ""}), 0) << err;
    expectFields(json({"note", "list"})[0],
                 {{"text", "fine"}, {"measuredNs", nullptr}, {"link", "https://example.invalid/log"}});
    EXPECT_EQ(run({"note", "edit", id, "--link", "http://example.invalid"}), 1);
    EXPECT_EQ(run({"note", "edit", id, "--measured", "5"}), 2);
    EXPECT_EQ(run({"note", "edit", id, "--text", " "}), 1);
    EXPECT_EQ(run({"note", "delete", id}), 0);
    EXPECT_EQ(json({"note", "list"}), Json::array());
}

TEST_F(Keeping, NotesTravelWithoutDuplicatesAndNoWordingIsLost) {
    const auto id = addNote("first");
    CliDriver colleague;
    EXPECT_EQ(exchange(*this, colleague)["notesAdded"], 1);
    expectFields(exchange(*this, colleague), {{"notesAdded", 0}, {"notesKnown", 1}});

    ASSERT_EQ(colleague.run({"note", "edit", id, "--text", "second"}), 0);
    EXPECT_EQ(exchange(*this, colleague)["notesAdded"], 0);
    exchange(colleague, *this);
    EXPECT_EQ(column({"note", "list"}, "text"), Json({"second"}));

    ASSERT_EQ(run({"note", "edit", id, "--text", "mine"}), 0);
    ASSERT_EQ(colleague.run({"note", "edit", id, "--text", "theirs"}), 0);
    for (int round = 0; round < 3; ++round) {
        exchange(colleague, *this);
        exchange(*this, colleague);
    }
    EXPECT_EQ(column({"note", "list"}, "text"), Json({"mine", "theirs"}));
    EXPECT_EQ(colleague.column({"note", "list"}, "text"), Json({"theirs", "mine"}));
}

TEST_F(Keeping, RemovingAnImportKeepsNotesAndWhatOtherImportsBrought) {
    addNote("kept");
    import(bee.page(2));
    EXPECT_EQ(json({"remove", "1"})["runsRemoved"], 1);
    EXPECT_EQ(column({"runs"}, "digest"), Json({bee.digest().text()}));
    EXPECT_EQ(column({"note", "list"}, "text"), Json({"kept"}));
    import(exportOf({ant, bee}));
    EXPECT_EQ(json({"show", ant.digest().text()})["notes"].size(), 1U);
}

TEST_F(Keeping, ABundleImportsToTheSameRunsAndKeys) {
    import(paged.page(6));
    ASSERT_EQ(run({"export", "--output", folder.path("all.jsonl")}), 0) << err;
    CliDriver other;
    EXPECT_EQ(other.json({"import", folder.path("all.jsonl")})["problems"], Json::array());
    EXPECT_EQ(other.json({"runs"}), json({"runs"}));
    EXPECT_EQ(other.json({"groups"}), json({"groups"}));
    EXPECT_EQ(run({"validate", folder.path("all.jsonl")}), 0) << err;
}

TEST_F(Keeping, ARunThatTravelsAloneIsNotCrowned) {
    ASSERT_EQ(run({"export", bee.digest().brief()}), 0);
    CliDriver other;
    other.import(out);
    expectFields(other.json({"runs"})[0], {{"group", bee.key()}, {"rank", nullptr}, {"publishedRank", 2}});
    EXPECT_EQ(json({"export", bee.digest().brief(), ant.digest().brief()}).back()["row"]["runDigest"],
              ant.digest().text());
}

TEST_F(Keeping, AFileThatChangesNothingStillKeepsItsRuns) {
    json({"import", folder.write("same", exportOf({ant}))});
    EXPECT_EQ(json({"changes"}).size(), 2U);
    EXPECT_EQ(json({"remove", "1"})["runsRemoved"], 1);
}

TEST_F(Keeping, ABundleOfKnownRunsKeepsThemAndBindsNoRank) {
    ASSERT_EQ(run({"export", bee.digest().brief(), "--output", folder.path("bundle")}), 0);
    for (int round = 0; round < 2; ++round) {
        json({"import", folder.path("bundle")});
    }
    EXPECT_EQ(column({"imports"}, "runs"), Json({2, 1}));

    Entry retracted = ant;
    retracted.columns = {{"retractedAt", "2026-05-01T00:00:00.000Z"}};
    import(exportOf({retracted}, "2026-05-01"));
    expectFields(json({"show", bee.digest().text()}), {{"rank", 1}, {"publishedRank", nullptr}});
    EXPECT_EQ(json({"remove", "1"})["runsRemoved"], 0);
}

// As a file dialog does, to tell the files' types.
TEST_F(Keeping, LookingAtAnOpenLibrarysFilesLeavesItLocked) {
    const auto isLocked = [&](const char* ending) {
        const int file = open((library + ending).c_str(), O_RDWR);
        struct flock range {
            .l_type = F_WRLCK
        };
        const bool asked = fcntl(file, F_OFD_GETLK, &range) == 0;
        close(file);
        return asked && range.l_type != F_UNLCK;
    };
    {
        const auto held = Library::open(library);
        ASSERT_TRUE(held->catalog().snapshot());
        for (int look = 0; look < 2; ++look) {
            EXPECT_TRUE(isLocked("") && isLocked("-shm"));
        }
    }
    EXPECT_FALSE(isLocked(""));
}

TEST_F(Keeping, ExportsHavePlainNumbersCreditsAndHarmlessText) {
    ASSERT_EQ(run({"compare", bee.digest().brief(), "--output", folder.path("a.csv")}), 0);
    const auto csv = readFile(folder.path("a.csv"));
    EXPECT_THAT(csv, HasSubstr(",1250,1.25,250,0.9,"));
    EXPECT_THAT(csv, HasSubstr(",'=B|e"));
    EXPECT_THAT(csv, HasSubstr("The Toy Board makers (CC0-1.0)\n"));

    ASSERT_EQ(run({"standings", "--markdown"}), 0);
    EXPECT_THAT(out, HasSubstr(R"(| =B\|e\*e\* {\<b\>} 100% |)"));
    EXPECT_THAT(out, HasSubstr("Data: Toy Board: The Toy Board makers"));

    ASSERT_EQ(run({"cite", "--bibtex", bee.digest().brief()}), 0);
    EXPECT_THAT(
        out, HasSubstr(R"({{=B|e*e* \textbraceleft{}\textless{}b\textgreater{}\textbraceright{} 100\%}})"));
    EXPECT_THAT(out, HasSubstr("catalog snapshot of 2026-04-01"));
}

TEST_F(Keeping, AFailedCommandLeavesItsOutputFileAlone) {
    const auto file = folder.write("kept.csv", "old");
    EXPECT_EQ(run({"runs", "autor:x", "--output", file}), 2);
    EXPECT_EQ(readFile(file), "old");
    EXPECT_EQ(run({"runs", "--output", folder.path("no/such/folder.csv")}), 1);
    ASSERT_EQ(run({"backup", folder.path("copy")}), 0);
    for (const auto& target : {library, folder.path("copy")}) {
        EXPECT_EQ(run({"runs", "--output", target}), 1);
    }
    EXPECT_EQ(run({"backup", library}), 1);
    library = folder.path("copy");
    EXPECT_EQ(json({"runs"}).size(), 2U);
}

TEST_F(Keeping, AReportNamesItsRun) {
    const auto report =
        json({"report", bee.digest().brief(), "--reason", "wrong-attribution", "--text", "a&b #1"});
    EXPECT_THAT(report["body"].get<std::string>(), HasSubstr(bee.digest().text()));
    const std::string url = report["url"];
    EXPECT_TRUE(
        url.starts_with("https://github.com/SamMausberg/KernelIndex/issues/new?title=Wrong%20attribution"));
    EXPECT_THAT(url, HasSubstr("&body=a%26b%20%231"));
    EXPECT_THAT(
        json({"report", bee.digest().brief(), "--text", std::string(9000, 'x')})["url"].get<std::string>(),
        Not(HasSubstr("xxx")));
}

} // namespace
} // namespace ks::test
