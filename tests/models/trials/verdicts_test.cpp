// Seeded simulations of the verdicts' error rates.
#include "models/base/statistics.h"
#include "models/trials/assessor.h"
#include "models/trials/gate.h"
#include "models/trials/trial.h"

#include <gmock/gmock.h>

#include <random>

namespace ks::test {
namespace {

using enum CaseVerdict;

class Verdicts : public testing::Test {
protected:
    static constexpr int rounds = 1000;

    TrialFigures figuresOf(const std::vector<std::vector<double>>& samples) const {
        Trial trial{{.operation = "op"}};
        for (const auto& times : samples) {
            trial.cases.push_back({.parameters = {{"n", std::ssize(trial.cases)}},
                                   .medianNs = quantile(times, 0.5),
                                   .samplesNs = times});
        }
        return assessor.sumsOf(std::make_shared<const ListedTrial>(ListedTrial::of(trial)));
    }

    /// 16 cases, of which the first takes `factor` times as long.
    TrialFigures run(int repeats, double factor = 1) {
        std::vector samples(16, std::vector<double>(static_cast<std::size_t>(repeats)));
        for (std::size_t item = 0; item < samples.size(); ++item) {
            std::ranges::generate(samples[item],
                                  [&] { return 1000 * (item == 0 ? factor : 1) * noise(item); });
        }
        return figuresOf(samples);
    }

    /// Of comparisons, the share for which it holds.
    double shareOf(int firstRepeats, int secondRepeats, double factor, const auto& holds) {
        int count = 0;
        for (int round = 0; round < rounds; ++round) {
            const auto first = run(firstRepeats);
            count += holds(changeBetween(first, run(secondRepeats, factor))) ? 1 : 0;
        }
        return static_cast<double>(count) / rounds;
    }

    double falseShare(int firstRepeats, int secondRepeats) {
        return shareOf(firstRepeats, secondRepeats, 1, [](const TrialChange& change) {
            return change.overall.verdict != WithinNoise ||
                   std::ranges::any_of(change.cases,
                                       [](const CaseChange& item) { return item.verdict != WithinNoise; });
        });
    }

    std::mt19937 random{2026};
    std::normal_distribution<> normal;
    std::function<double(std::size_t)> noise = [this](std::size_t) { return 1 + 0.01 * normal(random); };
    Assessor assessor{std::make_shared<const Snapshot>(Records()), std::make_shared<const TrialSet>()};
};

TEST_F(Verdicts, AKernelAgainstItselfSeldomGetsOne) {
    for (const auto& [first, second] :
         {std::pair{2, 2}, {3, 3}, {5, 5}, {10, 10}, {50, 50}, {2, 50}, {5, 3}}) {
        const double share = falseShare(first, second);
        EXPECT_LE(share, 0.05) << first << " and " << second;
        std::cout << first << " and " << second << " repeats: " << 100 * share << "% with a false verdict\n";
    }
}

TEST_F(Verdicts, ACaseTenPercentSlowerIsCalledSo) {
    for (const int repeats : {5, 10, 50}) {
        const double share = shareOf(repeats, repeats, 1.1, [](const TrialChange& change) {
            const CaseChange& item = change.cases.front();
            return item.verdict == Slower && item.interval->low <= 1.1 && item.interval->high >= 1.1;
        });
        EXPECT_GE(share, 0.95) << repeats;
        std::cout << repeats << " repeats: " << 100 * share << "% called slower\n";
    }
}

TEST_F(Verdicts, TheyHoldForNoiseThatIsNotAlikeOrNotNormal) {
    std::uniform_real_distribution<> chance;
    const std::map<std::string, std::function<double(std::size_t)>> kinds{
        {"small cases are noisier",
         [&](std::size_t item) { return std::exp((item < 4 ? 0.08 : 0.005) * normal(random)); }},
        {"outliers", [&](std::size_t) { return (chance(random) < 0.02 ? 3 : 1) + 0.01 * normal(random); }},
        {"a timer's steps", [&](std::size_t) { return 1 + 0.004 * std::round(2.5 * normal(random)); }}};
    for (const auto& [name, kind] : kinds) {
        noise = kind;
        for (const int repeats : {2, 5, 50}) {
            EXPECT_LE(falseShare(repeats, repeats), 0.05) << name << ", " << repeats;
        }
    }
    noise = [&](std::size_t) { return (chance(random) < 0.5 ? 1.1 : 1) + 0.003 * normal(random); };
    EXPECT_LE(falseShare(50, 50), 0.05) << "two clocks";
}

TEST_F(Verdicts, OneOutlierAmongManySamplesHidesNothing) {
    const auto first = figuresOf({{100, 100, 100, 101, 101, 101, 102, 102, 102, 9000}});
    EXPECT_EQ(changeBetween(first, figuresOf({{110, 110, 110, 111, 111, 111, 112, 112, 112, 113}}))
                  .cases[0]
                  .verdict,
              Slower);
}

TEST_F(Verdicts, AShiftUnderOnePercentGetsNoneAndNeedsNoRepeats) {
    const auto change =
        changeBetween(figuresOf({std::vector(5000, 1000.0)}), figuresOf({std::vector(5000, 1009.0)}));
    EXPECT_GT(change.cases[0].interval->low, 1);
    EXPECT_EQ(change.cases[0].verdict, WithinNoise);
    EXPECT_EQ(change.repeatsNeeded(change.cases[0]), std::nullopt);
}

TEST_F(Verdicts, TheRepeatsThatAreAskedForDecideTheCaseAsOftenAsNot) {
    const auto few = changeBetween(figuresOf(std::vector(16, std::vector{1000.0})),
                                   figuresOf(std::vector(16, std::vector{1030.0})));
    const auto needed = static_cast<int>(few.repeatsNeeded(few.cases[0]).value());
    const auto isDecided = [](const TrialChange& change) { return change.cases[0].verdict == Slower; };
    EXPECT_GT(shareOf(needed, needed, 1.03, isDecided), 0.45) << needed;
    EXPECT_LT(shareOf(needed / 2, needed / 2, 1.03, isDecided), 0.45) << needed;
}

TEST_F(Verdicts, ASecondRepeatDoesNotLetARegressionThroughTheGate) {
    const auto fails = [](const TrialChange& change) {
        return applyGate(change).outcome == GateOutcome::Regressed;
    };
    for (const int repeats : {1, 2, 3, 5}) {
        EXPECT_GE(shareOf(repeats, repeats, 1.25, fails), 0.99) << repeats;
        EXPECT_EQ(shareOf(repeats, repeats, 1, fails), 0) << repeats;
    }
}

} // namespace
} // namespace ks::test
