#include "models/base/delimited.h"
#include "models/base/text.h"
#include "models/formats/decompression.h"
#include "models/library/catalog_store.h"
#include "models/library/trial_store.h"
#include "models/trials/trial_set.h"
#include "tests/support/board_fixtures.h"
#include "tests/support/sample_files.h"

#include <gmock/gmock.h>
#include <zlib.h>
#include <zstd.h>

namespace ks::test {
namespace {

using testing::HasSubstr;

const Entry entry{.author = "Équipe Fourmi"};

std::string zstd(const std::string& text) {
    std::string packed(ZSTD_compressBound(text.size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), text.data(), text.size(), 3));
    return packed;
}

std::string gzip(const std::string& text) {
    const TempFolder folder;
    gzFile file = gzopen(folder.path("packed").c_str(), "wb");
    gzwrite(file, text.data(), static_cast<unsigned>(text.size()));
    gzclose(file);
    return readFile(folder.path("packed"));
}

std::string wide(std::string_view text, unsigned bytes, bool bigEndian) {
    std::string result;
    while (!text.empty()) {
        const char32_t c = takeCodePoint(text);
        for (unsigned i = 0; i < bytes; ++i) {
            result += static_cast<char>(c >> (8 * (bigEndian ? bytes - 1 - i : i)));
        }
    }
    return result;
}

/// All that a file leaves in a library.
std::string contentsOf(Shelf& shelf) {
    auto text = fmt::format("{} manifests", shelf.library().catalog().verify()->checked);
    for (const Run& run : shelf.snapshot()->runs()) {
        text += fmt::format(", {} by {} at {}", run.digest().text(), run.author->name,
                            run.publishedRank().value_or(0));
    }
    const auto trials = *shelf.library().trials().list();
    for (const auto& trial : trials->trials) {
        text += fmt::format(", {} cases of {}", trial->cases.size(), trial->solution);
    }
    const auto definition = *shelf.library().catalog().definitionOf(toyProblem, nullptr);
    text += definition.definitionJson.value_or("") + definition.workloadLines.value_or("");
    const auto notebook = *shelf.library().notebook();
    for (const auto& note : notebook.notes) {
        text += ", " + note.text;
    }
    return text;
}

/// Gives all its bytes at once. A real pipe might then stay silent for ever.
class Pipe : public ByteSource {
public:
    Pipe(std::string bytes, bool& askedAgain) : bytes_(std::move(bytes)), askedAgain_(askedAgain) {}
    bool mayStall() const override { return true; }

private:
    std::string_view produce() override {
        askedAgain_ = std::exchange(given_, true);
        return askedAgain_ ? std::string_view() : bytes_;
    }

    std::string bytes_;
    bool given_ = false;
    bool& askedAgain_;
};

TEST(Decoding, APackedPipeIsNotReadAhead) {
    for (const auto& packed : {zstd("a first line\n"), gzip("a first line\n")}) {
        bool askedAgain = false;
        EXPECT_EQ(std::string(decompressed(std::make_unique<Pipe>(packed, askedAgain))->read()),
                  "a first line\n");
        EXPECT_FALSE(askedAgain);
    }
}

TEST(Decoding, EveryFormReadsAlikeHoweverItWasSaved) {
    for (const auto& [form, text] : sampleFiles()) {
        Shelf clean;
        clean.add(text);
        ASSERT_EQ(clean.problems(), "") << form;
        const auto expected = contentsOf(clean);
        EXPECT_THAT(expected, HasSubstr(form == "yaml with aliases" ? "1 manifests"
                                        : form == "submission"      ? "by ants"
                                                                    : entry.author))
            << form;
        const std::map<std::string, std::string> saved{
            {"plain", text},
            {"mark", "\uFEFF" + text},
            {"crlf", replaced(text, "\n", "\r\n")},
            {"cr", replaced(text, "\n", "\r")},
            {"blank lines", "\n\n" + replaced(text, "\n", "\n\n")},
            {"no final newline", std::string(trimmed(text))},
            {"no-break spaces", replaced(text, "  ", "\u00A0\u00A0")},
            {"utf-16le", wide("\uFEFF" + text, 2, false)},
            {"utf-16be", wide("\uFEFF" + text, 2, true)},
            {"utf-16 unmarked", wide(text, 2, false)},
            {"utf-32", wide("\uFEFF" + text, 4, false)},
            {"zstd", zstd(text)},
            {"two zstd frames", zstd(text.substr(0, 99)) + zstd(text.substr(99))},
            {"gzip", gzip(text)},
            {"two gzip members", gzip(text.substr(0, 99)) + gzip(text.substr(99))},
            {"gzip of utf-16", gzip(wide("\uFEFF" + text, 2, false))},
            {"title", "My results: the best [so far]\n\n" + text},
            {"fence", "# Results\n\nSee [this](x):\n```\n" + text + "\n```\n\nThat is all.\n"},
        };
        for (const auto& [how, bytes] : saved) {
            SCOPED_TRACE(fmt::format("{} of {}", how, form));
            Shelf shelf;
            shelf.add(bytes);
            EXPECT_EQ(shelf.problems(), "");
            EXPECT_EQ(contentsOf(shelf), expected);
        }
        Shelf legacy;
        legacy.add(
            replaced(replaced(replaced(replaced(text, "É", "\xC9"), "·", "\xB7"), "…", "\x85"), "→", "?"));
        EXPECT_THAT(legacy.problems(), HasSubstr("read as Windows-1252")) << form;
        EXPECT_EQ(contentsOf(legacy), expected) << form;
    }
}

TEST(Decoding, Windows1252IsReadWithAWarning) {
    Shelf shelf;
    const auto& report = shelf.add(replaced(replaced(exportOf({entry}), "É", "\xC9"), "·", "\xB7"));
    ASSERT_EQ(report.problems.size(), 1U);
    EXPECT_EQ(report.problems[0].severity, Severity::Warning);
    EXPECT_EQ(shelf[entry].author->name, entry.author);
}

TEST(Decoding, ADamagedArchiveImportsNothing) {
    // Long enough for records to reach the library before the damage shows.
    const auto text = exportOf({entry}) + std::string(3 * mebibyte, '\n');
    for (const auto& packed : {zstd(text), gzip(text)}) {
        for (const auto& damaged : {packed.substr(0, packed.size() - 3), packed + "trailing text"}) {
            Shelf shelf;
            EXPECT_EQ(shelf.add(damaged).runsAdded, 0);
            EXPECT_THAT(shelf.problems(), HasSubstr("the archive is damaged"));
            EXPECT_EQ(shelf.library().catalog().verify()->checked, 0);
        }
    }
}

TEST(Limits, EachIsRefusedByName) {
    const std::string head = "kind: SoftwareProject\n";
    std::string laughs = head + "a0: &a0 [x]\n";
    for (int i = 1; i < 10; ++i) {
        laughs += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}]\n", i, i - 1);
    }
    const std::vector<std::pair<std::string, const char*>> cases{
        {std::string(65, '[') + std::string(65, ']'), "more than 64 levels"},
        {std::string(200'000, '['), "more than 64 levels"},
        {head + "spec: " + std::string(200'000, '['), "more than 64 levels"},
        {laughs, "more than 100 alias expansions"},
        {head + "spec: &a [*a]\n", "refers to nothing"},
        {head + "spec: " + std::string(mebibyte, 'x'), "larger than 1 MiB"},
        {R"({"a": ")" + std::string(65 * mebibyte, 'x'), "larger than 64 MiB"},
        {zstd(replaced(std::string(70'000, '\n'), "\n", std::string(1000, ' ') + "\n")),
         "more than 1,000 to 1"},
    };
    for (const auto& [text, message] : cases) {
        Shelf shelf;
        EXPECT_EQ(shelf.add(text).rejected, 1) << message;
        EXPECT_THAT(shelf.problems(), HasSubstr(message));
    }
}

TEST(Yaml, FollowsTheCoreSchema) {
    const auto problemsWith = [](const std::string& spec) {
        Shelf shelf;
        shelf.add(
            "apiVersion: kernelindex.dev/v1alpha1\nkind: SoftwareProject\nmetadata: {name: toy}\nspec:\n  " +
            spec);
        return shelf.problems();
    };
    for (const auto* text : {"no", "'12'", "!!str 12", "1_000", "2026-01-01", "1.2.3", "0x"}) {
        EXPECT_EQ(problemsWith(fmt::format("name: {}", text)), "");
    }
    for (const auto* number : {"12", "0x1F", "0o7", "-1.5e3", "+.5"}) {
        EXPECT_THAT(problemsWith(fmt::format("name: {}", number)),
                    HasSubstr("5: /spec/name: must be text, not a number"));
    }
    EXPECT_THAT(problemsWith("name: ~"), HasSubstr("not null"));
    EXPECT_THAT(problemsWith("name: .inf"), HasSubstr("not a finite number"));
    EXPECT_THAT(problemsWith("name: !run x"), HasSubstr("not in YAML's core schema"));
    EXPECT_THAT(problemsWith("name: a\n  name: b"), HasSubstr("6: /spec/name: duplicate key"));
}

TEST(Yaml, ABadDocumentCostsNoOther) {
    const Entry other{.latencyNs = 5};
    Shelf shelf;
    const auto& report = shelf.add("%YAML 1.2\n---\n" + yamlOf(entry.bundle()) +
                                   "---\nkind: [unclosed\n---\n" + yamlOf(other.bundle()) + "...\n");
    EXPECT_EQ(report.runsAdded, 2);
    EXPECT_EQ(report.rejected, 1);
    EXPECT_THAT(shelf.problems(), HasSubstr("not valid YAML"));
}

TEST(Yaml, NothingAboveTheFirstKnownKeyIsLost) {
    Shelf shelf;
    shelf.add("Kind: mistyped\n---\nstatus: draft # a remark\n" + yamlOf(protocol()));
    EXPECT_THAT(shelf.problems(), HasSubstr("1: not a KernelIndex record"));
    EXPECT_THAT(shelf.problems(), HasSubstr("3: /status: unknown field"));
}

TEST(Delimited, FormulasAndSeparatorsStayText) {
    EXPECT_EQ(csvText("plain"), "plain");
    EXPECT_EQ(csvText("=1+1"), "'=1+1");
    EXPECT_EQ(csvText(" @a, \"b\""), "\"' @a, \"\"b\"\"\"");
    EXPECT_EQ(tsvText("-a\tb\n"), "'-a\\u0009b\\u000a");
}

} // namespace
} // namespace ks::test
