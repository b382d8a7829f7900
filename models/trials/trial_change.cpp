#include "models/trials/trial_change.h"

#include "models/trials/case_pairing.h"
#include "models/trials/noise.h"
#include "models/trials/operation_index.h"
#include "models/trials/tools.h"

#include <algorithm>
#include <cmath>
#include <deque>

namespace ks {
namespace {

using enum CaseVerdict;
using Partners = std::vector<std::optional<std::size_t>>;

/// The share of comparisons of a kernel with itself that may have any false verdict. It is half of the 5%
/// that is promised, as real noise is not quite normal.
constexpr double falseAlarms = 0.025;
/// Samples that scatter by 1%, as that shows in their median.
constexpr double assumedNoise = 0.0125;

/// Bonferroni's correction, for two tails of each case and of their mean.
double tailOf(const TrialChange& change) {
    return falseAlarms / 2 /
           static_cast<double>(std::min(change.first->cases.size(), change.second->cases.size()) + 1);
}

Noise noiseIn(const ListedCase& item) {
    return {item.noise, item.samples};
}

bool isSlight(double ratio) {
    return std::abs(ratio - 1) < leastShift;
}

Shift shiftOf(double ratio, const std::optional<Uncertainty>& uncertainty, const TrialChange& change) {
    if (!uncertainty || !change.differs.empty()) {
        return {ratio, std::nullopt, change.differs.empty() ? NoiseUnknown : NotComparable};
    }
    // Two wild samples can give a margin that no number holds.
    const double reach = std::exp(std::min(uncertainty->margin(tailOf(change)), 20.0));
    const Interval interval{ratio / reach, ratio * reach};
    return {ratio, interval,
            isSlight(ratio)     ? WithinNoise
            : interval.low > 1  ? Slower
            : interval.high < 1 ? Faster
                                : WithinNoise,
            std::log(ratio) <= uncertainty->margin(0.01)};
}

bool ofSameOperation(const TrialFigures& first, const TrialFigures& second) {
    const SuiteLink& a = *first.link;
    const SuiteLink& b = *second.link;
    if (a.problemKey == b.problemKey) {
        return true;
    }
    if (first.listed->harness == tools::kernelBench && second.listed->harness == tools::kernelBench) {
        // Whoever sets results against a level's baseline says what their level is.
        return !kernelBenchLevelOf(*first.listed) || !kernelBenchLevelOf(*second.listed);
    }
    if (a.operation != nullptr && b.operation != nullptr) {
        return a.operation == b.operation && a.basis != LinkBasis::Cases && b.basis != LinkBasis::Cases;
    }
    // With no catalog to ask, as for two files.
    return looseName(a.problemKey) == looseName(b.problemKey) &&
           !(isNumbered(a.problemKey) && isNumbered(b.problemKey));
}

Partners partnersByParameters(const std::array<const ListedTrial*, 2>& trials) {
    std::array<std::vector<Parameters>, 2> stated;
    std::array<std::vector<CaseToPair>, 2> sides;
    for (std::size_t side = 0; side < sides.size(); ++side) {
        stated[side] = trials[side]->parameters.unpacked();
        stated[side].resize(trials[side]->cases.size());
        for (std::size_t place = 0; place < stated[side].size(); ++place) {
            sides[side].push_back({&stated[side][place], trials[side]->cases[place].uuidHash});
        }
    }
    return pairCases(sides[0], sides[1]);
}

/// A new version often has another grid, or other arguments of its template.
void pairByKernel(const ListedTrial& a, const ListedTrial& b, Partners& partners, std::vector<bool>& taken) {
    const std::array stated{a.parameters.unpacked(), b.parameters.unpacked()};
    for (const char* end : {"", "<"}) {
        const auto kernelOf = [end](const Parameters& launch) {
            const Parameter* kernel = parameterNamed(launch, parameters::kernel);
            const auto name = kernel != nullptr ? kernel->valueText() : "";
            return name.substr(0, name.find_first_of(end));
        };
        std::map<std::string, std::deque<std::size_t>> waiting;
        for (std::size_t j = 0; j < std::min(taken.size(), stated[1].size()); ++j) {
            if (!taken[j]) {
                waiting[kernelOf(stated[1][j])].push_back(j);
            }
        }
        waiting.erase("");
        for (std::size_t i = 0; i < std::min(partners.size(), stated[0].size()); ++i) {
            if (auto& alike = waiting[kernelOf(stated[0][i])]; !partners[i] && !alike.empty()) {
                partners[i] = alike.front();
                taken[alike.front()] = true;
                alike.pop_front();
            }
        }
    }
}

std::optional<double> ratioOf(const ListedCase& a, const ListedCase& b, bool sameUnit) {
    if (a.timeNs > 0 && b.timeNs > 0) {
        return b.timeNs / a.timeNs;
    }
    return sameUnit && a.throughput > 0 && b.throughput > 0
               ? std::optional(double{a.throughput} / b.throughput)
               : std::nullopt;
}

} // namespace

std::vector<CasePair> pairTrials(const TrialFigures& first, const TrialFigures& second) {
    const ListedTrial& a = *first.listed;
    const ListedTrial& b = *second.listed;
    const bool sameSuite = first.link->suite != nullptr && first.link->suite == second.link->suite;
    const auto isAllInSuite = [](const TrialFigures& one) {
        return one.suiteCasesRun == std::ssize(one.listed->cases);
    };
    const bool twins = first.link->hasTwins || second.link->hasTwins;
    // The first two ways only spare a problem's many versions the third.
    Partners partners(a.cases.size());
    if (a.cases.size() == b.cases.size() && a.parameters.bytes() == b.parameters.bytes() &&
        (!twins || std::ranges::equal(a.cases, b.cases, {}, &ListedCase::uuidHash, &ListedCase::uuidHash))) {
        std::ranges::generate(partners, [place = std::size_t{0}]() mutable { return place++; });
    } else if (!(sameSuite && isAllInSuite(first) && isAllInSuite(second) && !twins)) {
        partners = partnersByParameters({&a, &b});
    }
    std::vector<bool> taken(b.cases.size());
    for (const auto& partner : partners) {
        if (partner) {
            taken[*partner] = true;
        }
    }
    for (std::size_t i = 0; sameSuite && i < first.link->cases.size(); ++i) {
        const auto one = first.link->cases[i];
        if (const auto other = second.link->cases[i]; one && other && !partners[*one] && !taken[*other]) {
            partners[*one] = other;
            taken[*other] = true;
        }
    }
    if (a.profiled && b.profiled && std::ranges::count(taken, false) > 0) {
        pairByKernel(a, b, partners, taken);
    }
    std::vector<CasePair> pairs;
    pairs.reserve(partners.size());
    for (std::size_t i = 0; i < partners.size(); ++i) {
        pairs.push_back({i, partners[i]});
    }
    for (std::size_t j = 0; j < taken.size(); ++j) {
        if (!taken[j]) {
            pairs.push_back({std::nullopt, j});
        }
    }
    return pairs;
}

std::vector<std::string> differencesOf(const TrialFigures& first, const TrialFigures& second) {
    std::vector<std::string> differs;
    for (const auto& [aspect, same] :
         {std::pair{"operation", ofSameOperation(first, second)},
          {"GPU", first.link->gpu == second.link->gpu},
          {"timer", withSameTimer(*first.listed, *second.listed)},
          {"unit", !first.cost() || !second.cost() ||
                       first.listed->throughputUnit == second.listed->throughputUnit ||
                       (first.geomeanNs && second.geomeanNs)}}) {
        if (!same) {
            differs.emplace_back(aspect);
        }
    }
    return differs;
}

TrialChange changeBetween(const TrialFigures& first, const TrialFigures& second) {
    TrialChange change{first.listed, second.listed, differencesOf(first, second)};
    const auto pairs = pairTrials(first, second);
    change.cases.reserve(pairs.size());
    std::vector<double> ratios;
    bool noiseKnown = true;
    double variance = 0;
    double satterthwaite = 0;
    for (const auto& pair : pairs) {
        Shift& shift = change.cases.emplace_back(CaseChange{pair});
        if (!pair.first || !pair.second) {
            shift.verdict = pair.first ? OnlyFirst : OnlySecond;
            continue;
        }
        const ListedCase& a = change.first->cases[*pair.first];
        const ListedCase& b = change.second->cases[*pair.second];
        const auto ratio = ratioOf(a, b, change.first->throughputUnit == change.second->throughputUnit);
        if (!ratio) {
            shift.verdict =
                a.outcome == CaseOutcome::Failed || b.outcome == CaseOutcome::Failed ? Failed : Untimed;
            continue;
        }
        std::optional<Uncertainty> uncertainty;
        if (a.samples > 1 && b.samples > 1) {
            uncertainty = uncertaintyOf(noiseIn(a), noiseIn(b));
            variance += std::pow(uncertainty->standardError, 2);
            satterthwaite += std::pow(uncertainty->standardError, 4) / uncertainty->degreesOfFreedom;
        }
        noiseKnown = noiseKnown && uncertainty;
        shift = shiftOf(ratios.emplace_back(*ratio), uncertainty, change);
    }
    if (const auto mean = geometricMean(ratios)) {
        const auto count = static_cast<double>(ratios.size());
        change.overall = shiftOf(*mean,
                                 noiseKnown ? std::optional(Uncertainty{std::sqrt(variance) / count,
                                                                        variance * variance / satterthwaite})
                                            : std::nullopt,
                                 change);
    }
    return change;
}

std::optional<std::int64_t> TrialChange::repeatsNeeded(const CaseChange& item) const {
    if ((item.verdict != WithinNoise && item.verdict != NoiseUnknown) || isSlight(*item.ratio)) {
        return std::nullopt;
    }
    const ListedCase& a = first->cases[*item.first];
    const ListedCase& b = second->cases[*item.second];
    if (a.timeNs <= 0) {
        return std::nullopt; // A throughput has no samples, however often it is repeated.
    }
    const int known = (a.samples > 1 ? 1 : 0) + (b.samples > 1 ? 1 : 0);
    const double noise = known > 0 ? std::hypot(a.noise, b.noise) / std::sqrt(known) : assumedNoise;
    const auto needed = samplesToShow(std::log(*item.ratio), noise, tailOf(*this));
    return needed ? std::optional(std::max<std::int64_t>(*needed, std::min(a.samples, b.samples) + 1))
                  : std::nullopt;
}

} // namespace ks
