// Input at and beyond each limit of the manual, under a memory cap of 2 GiB. Time is the processor's, so that
// a busy machine doesn't fail a test.
#include "models/base/text.h"
#include "tests/programs/program.h"
#include "tests/support/board_fixtures.h"
#include "tests/support/tool_files.h"

#include <gmock/gmock.h>
#include <zstd.h>

namespace ks::test {
namespace {

constexpr std::size_t justUnder = 63 * mebibyte;
constexpr std::size_t justOver = 65 * mebibyte;
constexpr const char* yamlHead = "kind: SoftwareProject\n";
constexpr const char* pageHead = "Primary measurement\nIdentity\nCanonical manifest\n";

constexpr const char* htmlHead = "<p>Primary measurement<p>Identity<p>Canonical manifest<p>";

std::string repeated(std::string part, std::size_t bytes) {
    const auto size = bytes - bytes % part.size();
    while (part.size() < size) {
        part += part;
    }
    part.resize(size);
    return part;
}

/// Many frames, each of 16 MiB of `part`.
std::string bombOf(const std::string& part) {
    const auto text = repeated(part, 16 * mebibyte);
    std::string frame(ZSTD_compressBound(text.size()), '\0');
    frame.resize(ZSTD_compress(frame.data(), frame.size(), text.data(), text.size(), 3));
    return repeated(frame, frame.size() * 1000);
}

std::string numbered(const char* before, const char* after, int count) {
    std::string text;
    for (int i = 0; i < count; ++i) {
        text.append(before).append(std::to_string(i)).append(after);
    }
    return text;
}

/// A record, as one line, whose spec starts with these members.
std::string protocolWith(const std::string& members) {
    return replaced(protocol().dump(), R"("spec":{)", R"("spec":{)" + members);
}

struct Excess {
    const char* name;
    std::string (*content)();
    const char* message;
    int status = 1;
};

void PrintTo(const Excess& excess, std::ostream* out) {
    *out << excess.name;
}

const std::vector<Excess> excesses{
    {"NestedLists", [] { return repeated("[", justUnder); }, "more than 64 levels"},
    {"NestedObjects", [] { return repeated("{\"a\":\n", justUnder); }, "more than 64 levels"},
    {"NestedYaml", [] { return yamlHead + ("spec: " + repeated("[", mebibyte - 99)); },
     "more than 64 levels"},
    {"NestedInAPage", [] { return pageHead + repeated("[", justUnder); }, "more than 64 levels"},
    {"NestedHtml", [] { return htmlHead + repeated("<div>", 15 * mebibyte); }, "no manifest"},
    {"ManyValues", [] { return R"({"a":[)" + repeated("0,", justUnder) + "0]}"; },
     "more than 8 million values"},
    {"ManyValuesIndented", [] { return "[\n" + repeated("[],[],[],[],\n", justUnder) + "0]"; },
     "more than 8 million values"},
    {"LongLine", [] { return R"({"a": ")" + repeated("x", justOver); }, "larger than 64 MiB"},
    {"LongDocument", [] { return "[\n" + repeated("\"some text\",\n", justOver); }, "larger than 64 MiB"},
    {"LongPage", [] { return pageHead + repeated("some text\n", justOver); }, "larger than 64 MiB"},
    {"ManyLinesInAPage", [] { return pageHead + repeated("x\n", justUnder); }, "more than 8 million lines"},
    {"LongSavedPage", [] { return htmlHead + repeated("<b>x</b>y", justUnder); }, "larger than 16 MiB"},
    {"LongHtml", [] { return repeated("<p>some text\n", justOver); }, "larger than 64 MiB"},
    {"LongYaml", [] { return yamlHead + repeated("key: value\n", justOver); }, "larger than 1 MiB"},
    {"Aliases",
     [] {
         std::string text = std::string(yamlHead) + "a0: &a0 [x]\n";
         for (int i = 1; i < 30; ++i) {
             text += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}]\n", i, i - 1);
         }
         return text;
     },
     "more than 100 alias expansions"},
    {"AliasCycle", [] { return std::string(yamlHead) + "spec: &a [*a]\n"; }, "refers to nothing"},
    {"PackedSpaces", [] { return bombOf(std::string(999, ' ') + '\n'); }, "more than 1,000 to 1"},
    {"PackedNewlines", [] { return bombOf("\n"); }, "more than 1,000 to 1"},
    {"ManyProblems", [] { return protocol().dump() + repeated("\n{\"kind\": 1", mebibyte); },
     "more problems in this file"},
    {"ManyCases", [] { return "toy:\n" + numbered("Workload ", "...: PASSED | 1 ms\n", 200'001); },
     "over 200,000 cases"},
    {"ManyCells", [] { return "N,ms\n" + repeated("1,2,,,,,,,,,,,,,,\n", 15 * mebibyte); },
     "over 256 MiB as a table"},
    {"ManyDamagedCases",
     [] { return R"({"benchmarks": [)" + repeated("\n {\"real_time\": x},", 8 * mebibyte); },
     "more problems in this file"},
    // Within the limits, in the shapes that cost most.
    {"PageOfShortLines", [] { return pageHead + repeated("x\n", 15 * mebibyte); }, "no manifest"},
    {"HtmlOfEmptyLines", [] { return "<p>" + repeated("\n", justUnder); }, "no KernelIndex records"},
    {"OtherHtml", [] { return repeated("<b>x</b>y", justUnder); }, "no KernelIndex records"},
    {"SavedPageOfSmallElements", [] { return htmlHead + repeated("<b>x</b>y", 15 * mebibyte); },
     "no manifest"},
    {"ManyUnknownFields", [] { return protocolWith(numbered("\"x", "\":0,", 1'000'000)); },
     "more problems in this file", 0},
};

class UnderACap : public testing::TestWithParam<Excess> {};

TEST_P(UnderACap, ItIsAnsweredWithinSeconds) {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "AddressSanitizer reserves more than the cap";
#endif
    const TempFolder folder;
    const Words files{"import", folder.write("excess", GetParam().content()),
                      folder.write("good", exportOf({{}}))};
    const auto finished =
        Program(folder.path("library"), files, {"prlimit", "--as=2147483648", "--cpu=20"}).wait();
    fmt::print("{}: {:.2f} s\n", GetParam().name, finished.processorSeconds);
    EXPECT_EQ(finished.status, GetParam().status) << "signal " << finished.signal;
    EXPECT_TRUE(contains(finished.err, GetParam().message)) << finished.err.substr(0, 500);
    EXPECT_THAT(finished.out, testing::StartsWith("Added 1 run")) << "the next file is still read";
}

INSTANTIATE_TEST_SUITE_P(Limits, UnderACap, testing::ValuesIn(excesses));

TEST(Limits, AReportsEmbeddedCodeTakesNoMemory) {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "AddressSanitizer reserves more than the cap";
#endif
    const TempFolder folder;
    const Words files{"import", folder.write("large", ncuReport(std::vector<ToyLaunch>(4), justOver))};
    ASSERT_GT(std::filesystem::file_size(files.back()), 500'000'000);
    const auto finished = Program(folder.path("library"), files, {"prlimit", "--data=60000000"}).wait();
    EXPECT_EQ(finished.out, "Added 1 trial\n") << finished.err;
}

TEST(Limits, RunningOutOfMemoryCostsOnlyThatFile) {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "AddressSanitizer reserves more than the cap";
#endif
    const TempFolder folder;
    const auto large = protocolWith("\"long\":[" + repeated("0,", 15'000'000) + "0],");
    const Words files{"import", folder.write("large", large), folder.write("good", exportOf({{}}))};
    const auto finished = Program(folder.path("library"), files, {"prlimit", "--as=400000000"}).wait();
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, testing::HasSubstr("large: error: there is not enough memory"));
    EXPECT_THAT(finished.out, testing::StartsWith("Added 1 run"));
}

} // namespace
} // namespace ks::test
