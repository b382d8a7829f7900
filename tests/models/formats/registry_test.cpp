#include "models/base/text.h"
#include "models/formats/read_records.h"
#include "models/formats/registry.h"
#include "models/formats/trial_sink.h"
#include "tests/support/board_fixtures.h"

#include <gmock/gmock.h>

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

void addTrial(Reading& reading, std::string_view solution) {
    TracedTrial traced;
    traced.trial.solution = solution;
    reading.sink.addTrial(std::move(traced));
}

const Format toyBinary{"toy-binary", "toy reports", "",
                       BinaryFormat{[](std::string_view bytes) {
                                        return bytes.starts_with({"TOY\0", 4});
                                    },
                                    [](std::unique_ptr<ByteSource> bytes, Reading& reading) {
                                        addTrial(reading, bytes->read().substr(4));
                                        return true;
                                    }}};

const Format toyTable{"toy-table", "toy tables", "",
                      TextFormat{[](std::string_view head) { return head.starts_with("kernel,"); },
                                 [](TextLines& lines, Reading& reading) {
                                     while (const auto line = lines.next()) {
                                         addTrial(reading, split(line->text, ",").front());
                                     }
                                     return true;
                                 }}};

std::vector<std::string> solutionsIn(const std::string& content,
                                     const std::optional<std::string>& format = {}) {
    std::vector formats(allFormats().begin(), allFormats().end());
    formats.insert(formats.begin(), {&toyBinary, &toyTable});
    TrialSink sink;
    readRecords({.name = "input", .content = content, .format = format}, sink, Severity::Warning, {},
                formats);
    std::vector<std::string> solutions;
    std::ranges::transform(sink.trials, std::back_inserter(solutions),
                           [](const TracedTrial& traced) { return traced.trial.solution; });
    return solutions;
}

TEST(Registry, AFormatOfAnyKindNeedsOnlyItsLine) {
    EXPECT_THAT(solutionsIn({"TOY\0\xFF\r", 6}), ElementsAre("\xFF\r"));
    EXPECT_THAT(solutionsIn("\uFEFFkernel,ms\r\ncaf\xE9,2\r\n"), ElementsAre("kernel", "café"));
    EXPECT_THAT(solutionsIn(tracesOf()), ElementsAre("mine"));
}

TEST(Registry, ANamedFormatOverridesTheProbes) {
    EXPECT_THAT(solutionsIn("a,2\n"), ElementsAre());
    EXPECT_THAT(solutionsIn("a,2\n", "Toy-Table"), ElementsAre("a"));
    EXPECT_THAT(solutionsIn("kernel,ms\n" + tracesOf(), "traces"), ElementsAre("mine"));
}

TEST(Registry, ANamedFormatRefusesOtherRecordsButSkipsOtherFiles) {
    Shelf shelf;
    const auto named = [](Input input, const char* format) {
        input.format = format;
        return input;
    };
    EXPECT_EQ(
        shelf.add(named(Input::text("input", tracesOf() + problemReply().dump()), "traces")).problemsRead, 0);
    EXPECT_THAT(shelf.problems(),
                HasSubstr("3: not of the format that was named: expected evaluated traces"));
    shelf.add(named(Input::text("input", tracesOf()), "notes"));
    EXPECT_THAT(shelf.problems(), HasSubstr("it holds no notes"));
    shelf.add(named(Input::text("input", tracesOf()), "trace"));
    EXPECT_THAT(shelf.problems(), HasSubstr("\"trace\" is no format. Choose from archive, "));

    const TempFolder folder;
    folder.write("board.json", wholeBoard());
    folder.write("page.txt", Entry().page(1));
    folder.write("traces.jsonl", tracesOf("other"));
    const auto& report = shelf.add(named(Input::file(folder.path()), "traces"));
    EXPECT_EQ(std::tuple(report.trials.added, report.runsAdded, report.skipped, report.rejected),
              std::tuple(1, 0, 2, 0));
}

TEST(Registry, EachNameFindsItsOwnFormat) {
    for (const Format* format : allFormats()) {
        EXPECT_EQ(*findFormat(format->name), format);
    }
}

} // namespace
} // namespace ks::test
