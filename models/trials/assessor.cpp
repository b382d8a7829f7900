#include "models/trials/assessor.h"

#include "models/catalog/names.h"
#include "models/trials/assessment.h"
#include "models/trials/operation_index.h"
#include "models/trials/repeats.h"
#include "models/trials/tools.h"

#include <algorithm>
#include <mutex>
#include <ranges>

namespace ks {

/// Linking a trial to its suite costs fifty times as much as scoring it, and most trials repeat another's
/// cases.
class Assessor::Links {
public:
    explicit Links(const Snapshot& snapshot) : index_(snapshot) {}

    std::shared_ptr<const SuiteLink> of(const ListedTrialPtr& trial) {
        std::unique_lock lock(mutex_);
        if (const auto found = known_.find(trial); found != known_.end()) {
            return found->second;
        }
        lock.unlock();
        auto link = std::make_shared<const SuiteLink>(linkToSuite(*trial, index_));
        lock.lock();
        return known_.emplace(trial, std::move(link)).first->second;
    }

private:
    struct Hash {
        std::size_t operator()(const ListedTrialPtr& trial) const {
            const std::hash<std::string_view> hash;
            return hash(trial->parameters.bytes()) ^ hash(trial->operation);
        }
    };
    struct LinksAlike {
        bool operator()(const ListedTrialPtr& a, const ListedTrialPtr& b) const {
            return a->operation == b->operation && a->chosenOperation == b->chosenOperation &&
                   a->harness == b->harness && a->gpu == b->gpu && a->cases.size() == b->cases.size() &&
                   a->parameters.bytes() == b->parameters.bytes();
        }
    };

    OperationIndex index_;
    std::mutex mutex_;
    std::unordered_map<ListedTrialPtr, std::shared_ptr<const SuiteLink>, Hash, LinksAlike> known_;
};

Assessor::Assessor(SnapshotPtr snapshot, TrialSetPtr trials, Overrides overrides)
    : snapshot_(std::move(snapshot)), trials_(std::move(trials)), overrides_(std::move(overrides)),
      links_(std::make_shared<Links>(*snapshot_)) {}

Assessor Assessor::withTrials(TrialSetPtr trials) const {
    Assessor later = *this;
    later.trials_ = std::move(trials);
    return later;
}

std::shared_ptr<const SuiteLink> Assessor::linkOf(const ListedTrialPtr& trial) const {
    return links_->of(trial);
}

TrialFigures Assessor::sumsOn(ListedTrialPtr trial, const std::optional<std::string>& stack) const {
    auto link = linkOf(trial);
    if (!link->repeats.empty()) {
        trial = std::make_shared<const ListedTrial>(withRepeatsMerged(*trial, *link));
        link = linkOf(trial);
    }
    const bool hasStack = stack && std::ranges::any_of(link->groups, [&](const Group* group) {
                              return stackOf(*group) == stack;
                          });
    // A calibration leads to SOL-ExecBench's locked clocks, and GPU MODE's bot measures on its own machines.
    const double usual = trial->harness == tools::gpuMode ? 1 : trials_->calibrations.of(link->gpu);
    AssessOptions options{overrides_.calibration.value_or(usual), hasStack ? stack : overrides_.stack};
    auto figures = sumUp(std::move(trial), std::move(link), std::move(options));
    figures.catalogDate = snapshot_->catalogDate();
    return figures;
}

TrialFigures Assessor::sumsOf(const ListedTrialPtr& trial) const {
    return sumsOn(trial, std::nullopt);
}

TrialFigures Assessor::figuresOf(const ListedTrialPtr& trial, const std::optional<std::string>& stack) const {
    auto figures = sumsOn(trial, stack);
    project(figures);
    return figures;
}

AssessmentPtr Assessor::assess(TrialPtr trial, const std::optional<std::string>& stack) const {
    const auto listed = [&] { return std::make_shared<const ListedTrial>(ListedTrial::of(*trial)); };
    if (const auto link = linkOf(listed()); !link->repeats.empty()) {
        trial = std::make_shared<const Trial>(withRepeatsMerged(*trial, *link));
    }
    auto figures = figuresOf(listed(), stack);
    auto assessment = std::make_shared<Assessment>(ks::assess(std::move(trial), std::move(figures)));
    assessment->snapshot = snapshot_;
    return assessment;
}

std::vector<TrialFigures> Assessor::projectedOn(const Group& group, std::size_t count,
                                                std::optional<TrialId> wanted) const {
    const auto stack = stackOf(group);
    std::map<TrialId, TrialFigures> chosen;
    std::optional<TrialFigures> fastest;
    for (const auto& trial : trials_->trials | std::views::reverse) {
        if (trial->profiled || linkOf(trial)->suite != group.workload) {
            continue;
        }
        auto sums = sumsOn(trial, stack);
        if (!sums.complete || sums.group() != &group) {
            continue;
        }
        if (chosen.size() < count || trial->id == wanted) {
            chosen.emplace(trial->id, sums);
        }
        if (sums.boundCheck != BoundCheck::FarBelow && (!fastest || sums.suiteNs <= fastest->suiteNs)) {
            fastest = std::move(sums);
        }
    }
    if (fastest) {
        chosen.emplace(fastest->listed->id, *fastest);
    }
    std::vector<TrialFigures> found;
    found.reserve(chosen.size());
    for (auto& [id, figures] : chosen) {
        project(found.emplace_back(std::move(figures)));
    }
    return found;
}

} // namespace ks
