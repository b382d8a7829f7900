#include "models/base/text.h"
#include "models/formats/growing_file.h"
#include "tests/support/board_fixtures.h"

#include <gmock/gmock.h>

#include <fstream>
#include <random>

namespace ks::test {
namespace {

class GrowingFiles : public testing::Test {
protected:
    FileNews append(const std::string& text) {
        std::ofstream(file.name, std::ios::app | std::ios::binary) << text;
        return followed.read(file, {});
    }

    static std::string manyTrials() {
        std::string text;
        for (int i = 0; i < 500; ++i) {
            text += tracesOf(std::to_string(i));
        }
        return text;
    }

    TempFolder folder;
    Input file = Input::file(folder.path("out.jsonl"));
    GrowingFile followed;
};

TEST_F(GrowingFiles, NewLinesCostOnlyThemselvesAndTheTrialsThatTheyJoin) {
    const auto whole = append("A title\n" + manyTrials()).bytesRead;
    auto news = append(tracesOf("new"));
    EXPECT_LT(news.bytesRead, whole / 100);
    EXPECT_EQ(news.trials.back().trial.solution, "new");

    news = append(tracesOf("7", 0.03) + "{\"definition\": \"cut\n");
    EXPECT_LT(news.bytesRead, whole / 100);
    EXPECT_THAT(news.trials.front().trial.cases.at(0).samplesNs, testing::ElementsAre(20'000, 30'000));
    EXPECT_EQ(news.trials.front().trial.file, file.location());
    EXPECT_EQ(news.report.problems.at(0).line, 1006);
}

TEST_F(GrowingFiles, RerunsUnderOneNameAreNotAllReadAgain) {
    const auto run = [](int number) {
        const Json when{{"timestamp", 1'775'030'400 + number * 3600}};
        return jsonLines({trace(8, 0.02, when), trace(64, 0.045, when)});
    };
    std::string text;
    for (int i = 0; i < 500; ++i) {
        text += run(i);
    }
    const auto whole = append(text).bytesRead;
    for (int i = 500; i < 520; ++i) {
        const auto news = append(run(i));
        EXPECT_LT(news.bytesRead, whole / 50);
        EXPECT_TRUE(news.trials.back().marks == GrowingFile().read(file, {}).trials.back().marks);
    }
}

TEST_F(GrowingFiles, AFileThatWasWrittenAnewIsReadWhole) {
    append(manyTrials());
    folder.write("out.jsonl", tracesOf("first") + manyTrials());
    EXPECT_EQ(append("").trials.size(), 501);
    folder.write("out.jsonl", replaced(readFile(file.name), "\"250\"", "\"abc\""));
    EXPECT_EQ(append("").trials.at(251).trial.solution, "abc");
    folder.write("out.jsonl", tracesOf());
    EXPECT_EQ(append("").trials.size(), 1);
}

TEST_F(GrowingFiles, AnyLayoutCutAnywhereGivesWhatTheWholeFileGives) {
    for (unsigned seed = 0; seed < 120; ++seed) {
        std::mt19937 random(seed);
        const auto* ending = std::array{"\n", "\r\n", "\r", "\n\nprogress: 50%\n", " "}[seed % 5];
        std::string text = seed % 3 == 0 ? "\uFEFF" : "";
        for (int i = 0; i < 30; ++i) {
            const int sitting = seed % 4 == 1 ? i / 6 : 0;
            auto line = trace(seed % 4 == 1 ? 8 : 8 << (random() % 3), 0.01 + i,
                              {{"timestamp", 1'775'030'400 + sitting * 3600}});
            line["solution"] = std::to_string(seed % 2 == 0 ? random() % 6 : static_cast<unsigned>(i) / 4);
            text += line.dump(seed % 7 == 0 ? 1 : -1) + (random() % 4 == 0 ? "\n" : ending);
        }
        folder.write("out.jsonl", "");
        followed = {};
        std::map<Digest, TracedTrial> latest;
        for (std::size_t at = 0, step = 0; at < text.size(); at += step) {
            step = 1 + random() % 900;
            for (auto& traced : append(text.substr(at, step)).trials) {
                latest[traced.marks.front()] = traced;
            }
        }
        const auto whole = GrowingFile().read(file, {}).trials;
        ASSERT_EQ(latest.size(), whole.size()) << seed;
        for (const auto& traced : whole) {
            EXPECT_TRUE(latest[traced.marks.front()].marks == traced.marks) << seed;
            EXPECT_TRUE(latest[traced.marks.front()].trial == traced.trial) << seed;
        }
    }
}

} // namespace
} // namespace ks::test
