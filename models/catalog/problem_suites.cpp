#include "models/catalog/problem_suites.h"

#include "models/base/digest_index.h"
#include "models/catalog/records/same_suite.h"
#include "models/catalog/snapshot.h"

#include <algorithm>
#include <unordered_set>

namespace ks {
namespace {

/// The workloads of runs that a catalog lists.
std::unordered_set<Digest> listedWorkloads(const Records& records) {
    const DigestIndex listings(records.catalog.runs);
    std::unordered_set<Digest> listed;
    for (const auto& run : records.runs) {
        if (run.source == solExecBench && listings[run.digest] != nullptr) {
            listed.insert(run.workload);
        }
    }
    return listed;
}

std::vector<double> inOrder(const std::vector<double>& times, const std::vector<std::size_t>& places) {
    std::vector<double> ordered(times.size());
    for (std::size_t i = 0; i < times.size(); ++i) {
        ordered[i] = times[places[i]];
    }
    return ordered;
}

} // namespace

ProblemSuites::ProblemSuites(const Records& records) {
    if (records.leaderboard.problems.empty()) {
        return;
    }
    const DigestIndex workloads(records.workloads);
    const DigestIndex operations(records.operations);
    const auto listed = listedWorkloads(records);
    std::unordered_map<std::string_view, std::vector<DefinedSuite>> byName;
    for (const auto& workload : records.workloads) {
        if (const Operation* operation = workload.isSuite ? operations[workload.operation] : nullptr) {
            byName[operation->name].push_back({&workload, operation});
        }
    }

    std::unordered_map<std::string_view, Digest> latestSuites;
    for (const auto& problem : records.leaderboard.problems) {
        const Workload* suite = workloads[problem.suite];
        const auto fits = [&](const std::vector<double>& times) {
            return times.empty() || times.size() == suite->cases.size();
        };
        if (suite == nullptr || !suite->isSuite || !fits(problem.baselinesNs) || !fits(problem.boundsNs)) {
            continue;
        }
        const DefinedSuite own{suite, operations[suite->operation]};
        auto same = own.operation != nullptr ? byName[own.operation->name] : std::vector<DefinedSuite>();
        std::erase_if(same, [&](const DefinedSuite& other) { return !sameCases(own, other); });
        const auto unlisted = std::ranges::stable_partition(
            same, [&](const DefinedSuite& other) { return listed.contains(other.suite->digest); });
        BoardProblem reordered = problem;
        if (same.size() > 1) {
            const DefinedSuite chosen = listed.contains(suite->digest) ? own : same.front();
            const auto places = sameCases(own, chosen).value();
            reordered.suite = chosen.suite->digest;
            reordered.baselinesNs = inOrder(problem.baselinesNs, places);
            reordered.boundsNs = inOrder(problem.boundsNs, places);
            // Groups that the catalog keeps apart stay apart.
            for (const auto& other : unlisted) {
                standIns_[other.suite->digest] = reordered.suite;
            }
        }
        latestSuites[problem.name] = reordered.suite;
        problems_[reordered.suite] = reordered;
    }
    // A run page leaves its suite out, so only its problem's name can place it.
    for (const auto& run : records.runs) {
        if (run.source == solExecBench && workloads[run.workload] == nullptr) {
            if (const auto suite = latestSuites.find(run.benchmark->view()); suite != latestSuites.end()) {
                standIns_[run.workload] = suite->second;
            }
        }
    }
}

const Digest& ProblemSuites::standInFor(const Digest& suite) const {
    const auto found = standIns_.find(suite);
    return found != standIns_.end() ? found->second : suite;
}

const BoardProblem* ProblemSuites::problemOf(const Digest& suite) const {
    const auto found = problems_.find(standInFor(suite));
    return found != problems_.end() ? &found->second : nullptr;
}

} // namespace ks
