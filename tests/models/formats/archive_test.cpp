#include "models/base/text.h"
#include "tests/support/board_fixtures.h"

#include <archive.h>
#include <archive_entry.h>
#include <gmock/gmock.h>

#include <clocale>

namespace ks::test {
namespace {

using testing::HasSubstr;
using Files = std::vector<std::pair<std::string, std::string>>;

/// In the form that the name's ending asks for.
std::string packed(const char* name, const Files& files, const char* options = "") {
    std::string bytes(4 * mebibyte, '\0');
    std::size_t used = 0;
    archive* out = archive_write_new();
    if (std::string_view(name) == "r.xz") {
        archive_write_set_format_raw(out);
        archive_write_add_filter_xz(out);
    } else {
        archive_write_set_format_filter_by_ext(out, name);
    }
    archive_write_set_options(out, options);
    archive_write_set_passphrase(out, "fictional");
    archive_write_set_bytes_in_last_block(out, 1);
    archive_write_open_memory(out, bytes.data(), bytes.size(), &used);
    for (const auto& [path, content] : files) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, path.c_str());
        archive_entry_set_mode(entry, path.ends_with('/') ? AE_IFDIR | 0755 : AE_IFREG | 0644);
        archive_entry_set_size(entry, std::ssize(content));
        archive_write_header(out, entry);
        archive_write_data(out, content.data(), content.size());
        archive_entry_free(entry);
    }
    archive_write_free(out);
    return bytes.substr(0, used);
}

const Files results{{"out/", ""},
                    {"out/a.jsonl", tracesOf("a")},
                    {"README.md", "Some words"},
                    {"board.json", wholeBoard()},
                    {"../b.jsonl", tracesOf("b")}};

TEST(Archives, ReadAsTheirFolderWould) {
    for (const char* name : {"r.zip", "r.tar", "r.tar.gz", "r.tar.xz", "r.tar.bz2"}) {
        Shelf shelf;
        const auto& report = shelf.add(packed(name, results));
        EXPECT_EQ(shelf.problems(), "") << name;
        EXPECT_EQ(std::tuple(report.trials.added, report.runsAdded, report.skipped), std::tuple(2, 3, 1))
            << name;
        EXPECT_EQ(shelf.add(tracesOf("a")).trials.known, 1) << name;
    }
}

TEST(Archives, AProblemNamesTheFileInside) {
    Shelf shelf;
    const auto& report = shelf.add(packed("r.zip", {{"out/a.jsonl", tracesOf() + "{\"definition\": \"cut"}}));
    EXPECT_EQ(report.trials.added, 1);
    ASSERT_EQ(report.problems.size(), 1);
    EXPECT_EQ(report.problems[0].file, "input/out/a.jsonl");
    EXPECT_EQ(report.problems[0].line, 3);
}

TEST(Archives, AFileInsideKeepsAnyName) {
    auto* const usual = uselocale(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr));
    const auto zip = packed("r.zip", {{"结果.jsonl", tracesOf() + "{\"definition\": \"cut"}});
    freelocale(uselocale(usual));
    EXPECT_EQ(Shelf().add(zip).problems.at(0).file, "input/结果.jsonl");
}

TEST(Archives, InAFolderOnlyThoseWithResultsCount) {
    const TempFolder folder;
    folder.write("traces.xz", packed("r.xz", {{"data", tracesOf()}}));
    folder.write("log.xz", packed("r.xz", {{"data", "Some words"}}));
    folder.write("private.zip", packed("r.zip", results, "zip:encryption=zipcrypt"));
    Shelf shelf;
    const auto& report = shelf.add(Input::file(folder.path()));
    EXPECT_EQ(std::tuple(report.trials.added, report.skipped, report.rejected), std::tuple(1, 2, 0));
}

TEST(Archives, ADamagedOneGivesNothing) {
    const auto zip = packed("r.zip", results, "zip:compression=store");
    const auto tar = packed("r.tar", results);
    auto gzip = packed("r.tar.gz", results);
    gzip[gzip.size() - 6] ^= 1; // In its checksum.
    for (const auto& damaged : {replaced(zip, "0.045", "0.035"), zip.substr(0, zip.size() / 2),
                                tar.substr(0, tar.find("b.jsonl") + 700), gzip}) {
        Shelf shelf;
        const auto& report = shelf.add(damaged);
        EXPECT_EQ(report.trials.added + report.runsAdded, 0);
        EXPECT_THAT(shelf.problems(), HasSubstr("the archive is damaged"));
    }
}

TEST(Archives, WhatCannotBeOpenedIsRefusedWithItsCause) {
    const std::vector<std::pair<std::string, const char*>> cases{
        {packed("r.zip", results, "zip:encryption=zipcrypt"), "encrypted"},
        {packed("r.zip", {{"inner.zip", packed("r.zip", results)}}), "it holds no KernelIndex records"},
        {packed("r.tar.bz2",
                {{"spaces", replaced(std::string(70'000, '\n'), "\n", std::string(1000, ' ') + "\n")}}),
         "more than 1,000 to 1"}};
    for (const auto& [bytes, cause] : cases) {
        Shelf shelf;
        EXPECT_EQ(shelf.add(bytes).rejected, 1) << cause;
        EXPECT_THAT(shelf.problems(), HasSubstr(cause));
    }
}

} // namespace
} // namespace ks::test
