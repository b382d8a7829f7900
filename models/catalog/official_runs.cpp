#include "models/catalog/official_runs.h"

#include "models/base/digest_index.h"
#include "models/base/text.h"
#include "models/catalog/names.h"
#include "models/hardware/gpu_identity.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

using Runs = std::vector<const RunRecord*>;

/// Gives a ranking its place among a library's records.
class Placer {
public:
    Placer(const Records& records, const ProblemSuites& suites)
        : records_(records), suites_(suites), protocols_(records.protocols),
          environments_(records.environments) {
        for (const auto& run : records.runs) {
            if (run.source == solExecBench && run.primary) {
                byProblem_[run.benchmark->view()].push_back(&run);
            }
        }
    }

    /// The known runs of its problem, GPU and stack.
    Runs runsOf(const OfficialRanking& ranking) {
        Runs runs = byProblem_[ranking.problem];
        std::erase_if(runs, [&](const RunRecord* run) {
            const Protocol* protocol = protocols_[run->protocol];
            const Environment* environment = environments_[run->environment];
            return protocol == nullptr || protocol->version != ranking.stack || environment == nullptr ||
                   !isSameGpu(environment->product, ranking.gpu);
        });
        // If the problem was revised, the ranking is of the suite that was last run.
        if (!runs.empty()) {
            const Digest suite = suites_.standInFor(newestOf(runs).workload);
            std::erase_if(runs,
                          [&](const RunRecord* run) { return suites_.standInFor(run->workload) != suite; });
        }
        return runs;
    }

    /// What its rows' records share, so that they fall into the group of `runs`. Empty if its problem is
    /// unknown.
    std::optional<RunRecord> patternFor(const OfficialRanking& ranking, const Runs& runs) {
        RunRecord pattern{.protocol = ranking.protocol,
                          .environment = ranking.environment,
                          .observedAt = ranking.obtainedAt,
                          .primary = Measurement{"latency", "mean", "ns"},
                          .source = std::string(solExecBench),
                          .benchmark = ranking.problem};
        const auto suite = runs.empty() ? suiteOf(ranking.problem) : *newestOf(runs).workload;
        if (!suite) {
            return std::nullopt;
        }
        pattern.workload = suites_.standInFor(*suite);
        if (!runs.empty()) {
            pattern.protocol = newestOf(runs).protocol;
            pattern.environment = newestOf(runs).environment;
        }
        return pattern;
    }

private:
    static const RunRecord& newestOf(const Runs& runs) {
        return *std::ranges::max(
            runs, {}, [](const RunRecord* run) { return std::pair(run->observedAt.time, run->digest); });
    }

    std::optional<Digest> suiteOf(const std::string& problem) {
        const auto& problems = records_.leaderboard.problems;
        if (const auto latest = std::find_if(problems.rbegin(), problems.rend(),
                                             [&](const BoardProblem& one) { return one.name == problem; });
            latest != problems.rend()) {
            return latest->suite;
        }
        if (const Runs& runs = byProblem_[problem]; !runs.empty()) {
            return newestOf(runs).workload;
        }
        const auto operation = std::ranges::find(records_.operations, problem, &Operation::name);
        const auto suite = std::ranges::find_if(records_.workloads, [&](const Workload& workload) {
            return operation != records_.operations.end() && workload.isSuite &&
                   workload.operation == operation->digest;
        });
        return suite != records_.workloads.end() ? std::optional(suite->digest) : std::nullopt;
    }

    const Records& records_;
    const ProblemSuites& suites_;
    DigestIndex<Protocol> protocols_;
    DigestIndex<Environment> environments_;
    std::unordered_map<std::string_view, Runs> byProblem_;
};

/// Takes the run that the row stands for out of `runs`. The leaderboard's runs have their author first in
/// their title.
const RunRecord* takeRunOf(const OfficialRow& row, Runs& runs) {
    const auto start = replaced(row.username, noBreakSpace, " ") + std::string(dotSeparator);
    const auto isIt = [&](const RunRecord* run) {
        return run->solScore && row.hasFigures(*run->solScore, run->primary->nanoseconds().value_or(-1)) &&
               replaced(run->title, noBreakSpace, " ").starts_with(start);
    };
    const auto matches = std::ranges::partition(runs, std::not_fn(isIt));
    if (matches.empty()) {
        return nullptr;
    }
    const auto nearest = std::ranges::min_element(matches, {}, [&](const RunRecord* run) {
        return std::pair(std::abs(run->solScore.value_or(0) - row.solScore), run->digest);
    });
    const RunRecord* run = *nearest;
    runs.erase(nearest);
    return run;
}

RunRecord recordOf(const OfficialRow& row, const OfficialRanking& ranking, RunRecord record) {
    // Without its rank and date, so that a note stays with it from one refresh to the next.
    record.digest = record.implementation =
        Digest::of(fmt::format("official ranking\n{}\n{}\n{}\n{}\n{}\n{}", ranking.problem, ranking.gpu,
                               ranking.stack, row.username, row.solScore, row.latencyNs));
    record.title = joined({row.username, ranking.problem, ranking.gpu});
    record.primary->value = row.latencyNs;
    record.solScore = row.solScore;
    record.speedup = row.speedup;
    record.fasterCases = row.fasterCases;
    record.totalCases = row.totalCases;
    return record;
}

} // namespace

std::unordered_map<Digest, OfficialRun> addOfficialRuns(Records& records, const ProblemSuites& suites) {
    std::unordered_map<Digest, OfficialRun> official;
    if (records.leaderboard.rankings.empty()) {
        return official;
    }
    Placer placer(records, suites);
    std::vector<RunRecord> added;
    for (const auto& ranking : records.leaderboard.rankings) {
        Runs known = placer.runsOf(ranking);
        const auto pattern = placer.patternFor(ranking, known);
        for (const auto& row : pattern ? std::span(ranking.rows) : std::span<const OfficialRow>()) {
            if (const RunRecord* run = takeRunOf(row, known)) {
                official[run->digest] = {&row};
            } else if (auto record = recordOf(row, ranking, *pattern);
                       official.try_emplace(record.digest, OfficialRun{&row, true}).second) {
                added.push_back(std::move(record));
            }
        }
    }
    records.runs.insert(records.runs.end(), added.begin(), added.end());
    return official;
}

} // namespace ks
