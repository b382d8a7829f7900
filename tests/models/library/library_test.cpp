#include "models/base/text.h"
#include "models/catalog/digest_checks.h"
#include "models/catalog/fields.h"
#include "models/library/catalog_store.h"
#include "tests/support/fixtures.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <gmock/gmock.h>

#include <thread>

namespace ks::test {
namespace {

using testing::HasSubstr;

const Entry ant;
const Entry bee{.author = "Team Bee", .latencyNs = 2000};

class LibraryFile : public testing::Test {
protected:
    Library open() const { return std::move(*Library::open(path)); }
    ImportReport import(const std::string& text, const Monitor& monitor = {}) const {
        return open().import(std::array{Input::text("input", text)}, monitor);
    }
    void execute(const char* sql) const {
        SQLite::Database(path, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE).exec(sql);
    }

    void expectRefusedUntouched(const char* message) const {
        const auto before = readFile(path);
        {
            auto library = Library::open(path);
            const auto problems =
                library ? library->import(std::array{Input::text("input", exportOf({bee}))}).problems
                        : std::vector{library.error()};
            ASSERT_EQ(problems.size(), 1U);
            EXPECT_THAT(problems[0].message, HasSubstr(message));
        }
        EXPECT_TRUE(readFile(path) == before);
    }

    TempFolder folder;
    std::string path = folder.path("library.sqlite");
};

TEST_F(LibraryFile, KeepsItsRecordsAndImportingAgainChangesNoByte) {
    const std::array texts{exportOf({ant}), bee.page(2), ant.bundle().dump()};
    for (const auto& text : texts) {
        import(text);
    }
    const auto before = readFile(path);
    for (const auto& text : texts) {
        const auto report = import(text);
        EXPECT_EQ(report.runsAdded, 0);
        EXPECT_EQ(report.runsKnown, 1);
    }
    EXPECT_TRUE(readFile(path) == before);
    EXPECT_EQ((*open().catalog().snapshot())->find(bee.digest())->rank, 2);
}

TEST_F(LibraryFile, ACancelMidwayLeavesItAsItWas) {
    import(exportOf({ant}));
    const auto before = readFile(path);
    std::stop_source stop;
    const auto report =
        import(exportOf({bee}) + std::string(4 * mebibyte, '\n'), {stop.get_token(), [&](double done) {
                                                                       if (done > 0.8) {
                                                                           stop.request_stop();
                                                                       }
                                                                   }});
    EXPECT_TRUE(report.cancelled);
    EXPECT_EQ(report.runsAdded, 0);
    EXPECT_TRUE(readFile(path) == before);
}

TEST_F(LibraryFile, ANewerOneIsRefusedUntouched) {
    import(exportOf({ant}));
    execute("PRAGMA user_version = 99");
    expectRefusedUntouched("a newer Kernelscope wrote it");
}

TEST_F(LibraryFile, AForeignOneIsRefusedUntouched) {
    execute("CREATE TABLE recipes (name)");
    expectRefusedUntouched("not a Kernelscope library");
    folder.write("library.sqlite", "my notes");
    expectRefusedUntouched("not a Kernelscope library");
}

TEST_F(LibraryFile, ADamagedOneIsRefusedUntouched) {
    import(exportOf({ant}));
    auto bytes = readFile(path);
    folder.write("library.sqlite", bytes.replace(bytes.size() / 2, 32'768, 32'768, 'x'));
    expectRefusedUntouched("damaged");
}

TEST_F(LibraryFile, VerifyFindsAnEditedManifestAndImportMendsIt) {
    import(exportOf({ant, bee}));
    EXPECT_THAT(open().catalog().verify()->failed, testing::IsEmpty());
    execute(R"(UPDATE manifests SET json = replace(json, '"mean":2000', '"mean":200'))");
    EXPECT_THAT(open().catalog().verify()->failed, testing::ElementsAre(bee.digest()));
    const auto snapshot = *open().catalog().snapshot();
    const auto& run = *snapshot->find(bee.digest());
    EXPECT_EQ(digestSummary(checkDigests(run, *open().catalog().manifestsOf(run))), "✗ digest mismatch: run");

    import(exportOf({bee}));
    EXPECT_THAT(open().catalog().verify()->failed, testing::IsEmpty());
}

TEST_F(LibraryFile, WritersAtOnceAllSucceedAndAReaderNotices) {
    std::vector<ImportReport> reports(4);
    {
        std::vector<std::jthread> writers;
        writers.reserve(reports.size());
        for (auto& report : reports) {
            writers.emplace_back(
                [&] { report = import(exportOf({{.latencyNs = 1 + (&report - reports.data())}})); });
        }
    }
    for (const auto& report : reports) {
        EXPECT_EQ(report.runsAdded, 1);
    }
    const auto reader = open();
    const auto revision = *reader.revision();
    import(exportOf({bee}));
    EXPECT_NE(*reader.revision(), revision);
    EXPECT_EQ((*reader.catalog().snapshot())->runs().size(), 5U);
}

TEST(Library, TheOrderOfImportsDoesNotMatter) {
    Entry retracted = ant;
    retracted.columns = {{"retractedAt", "2026-05-01T00:00:00.000Z"}};
    Json retitled = bee.bundle();
    retitled["run"]["metadata"]["title"] = "Not the catalog's title";
    const Entry paged{.author = "Team Cat", .latencyNs = 3000};
    std::vector texts{exportOf({ant, bee}), exportOf({retracted}, "2026-06-01"), retitled.dump(),
                      paged.page(3), paged.page(7)};
    std::ranges::sort(texts);
    std::vector<FieldValue> first;
    do {
        Shelf shelf;
        for (const auto& text : texts) {
            shelf.add(text);
        }
        std::vector<FieldValue> values;
        for (const auto& run : shelf.snapshot()->runs()) {
            for (const auto& field : runFields()) {
                values.push_back(field.get(run));
            }
        }
        first = first.empty() ? values : first;
        ASSERT_EQ(values, first);
        ASSERT_FALSE(shelf[ant].eligible);
        ASSERT_EQ(shelf[bee].record->title, "Team Bee · 007_toy_gemm");
        ASSERT_EQ(shelf[paged].group->key(), paged.key());
        ASSERT_EQ(shelf.snapshot()->catalogDate()->date(), "2026-06-01");
    } while (std::ranges::next_permutation(texts).found);
}

TEST(Library, CopiesWithOtherTitlesGiveOneResultInEitherOrder) {
    const auto original = ant.bundle().dump();
    const auto retitled = replaced(original, "Team Ant · ", "Team Zed · ");
    Shelf forwards;
    Shelf backwards;
    forwards.add(original + "\n" + retitled);
    backwards.add(retitled + "\n" + original);
    EXPECT_EQ(forwards[ant].record->title, backwards[ant].record->title);
}

TEST(Library, AKeyIsProvisionalUntilTheWorkloadArrives) {
    Shelf shelf;
    shelf.add(ant.page(1));
    EXPECT_THAT(shelf[ant].group->key(), testing::StartsWith("provisional:"));
    shelf.add(workload(operation()).dump());
    EXPECT_EQ(shelf[ant].group->key(), ant.key());
}

} // namespace
} // namespace ks::test
