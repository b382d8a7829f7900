// How a snapshot joins the library's records into runs and groups.
#include "models/analysis/digest_index.h"
#include "models/analysis/names.h"
#include "models/analysis/ranking.h"
#include "models/analysis/snapshot.h"
#include "models/records/comparison_key.h"
#include "models/records/text.h"

#include <algorithm>
#include <future>
#include <map>
#include <numeric>
#include <set>
#include <unordered_set>

namespace ks {
namespace {

/// Runs lie in the order of their digests, and their records, listings and implementations in that of
/// importing. Going through them in the second order reads memory from end to end.
std::vector<Run*> inRecordOrder(std::vector<Run>& runs, const Records& records) {
    std::vector<Run*> ordered(runs.size());
    for (auto& run : runs) {
        ordered[static_cast<std::size_t>(run.record - records.runs.data())] = &run;
    }
    return ordered;
}

std::vector<Run> runsByDigest(const std::vector<RunRecord>& records) {
    std::vector<std::pair<std::uint64_t, const RunRecord*>> order;
    order.reserve(records.size());
    for (const auto& record : records) {
        order.emplace_back(
            std::accumulate(record.digest.bytes.begin(), record.digest.bytes.begin() + 8, std::uint64_t{0},
                            [](std::uint64_t start, std::uint8_t byte) { return start << 8U | byte; }),
            &record);
    }
    std::ranges::sort(order, [](const auto& a, const auto& b) {
        return a.first != b.first ? a.first < b.first : a.second->digest < b.second->digest;
    });
    std::vector<Run> runs;
    runs.reserve(records.size());
    for (const auto& entry : order) {
        runs.push_back({.record = entry.second});
    }
    return runs;
}

/// Calls `work` for each number below `count`, on two threads if that pays.
void inTwoHalves(std::size_t count, const std::function<void(std::size_t)>& work) {
    const auto range = [&](std::size_t from, std::size_t to) {
        for (; from < to; ++from) {
            work(from);
        }
    };
    auto second =
        std::async(count > 500 ? std::launch::async : std::launch::deferred, range, count / 2, count);
    range(0, count / 2);
    second.get();
}

/// Runs of one group are equal by this.
struct SameGroup {
    std::size_t operator()(const RunRecord* run) const {
        const std::hash<Digest> hash;
        return hash(run->workload) ^ hash(run->protocol) ^ hash(run->environment);
    }
    bool operator()(const RunRecord* a, const RunRecord* b) const {
        const auto& first = a->primary;
        const auto& second = b->primary;
        return a->workload == b->workload && a->protocol == b->protocol && a->environment == b->environment &&
               first.has_value() == second.has_value() &&
               (!first || (first->metric == second->metric && first->statistic == second->statistic &&
                           first->unit == second->unit));
    }
};

/// The author's name where no project is known.
std::optional<std::string> statedAuthor(const Run& run) {
    if (run.page != nullptr && run.page->project) {
        return run.page->project;
    }
    const auto parts = titleParts(run.record->title);
    if (run.record->source == solExecBench && parts.size() > 1) {
        return parts.front();
    }
    return std::nullopt;
}

/// The first value that `read` finds among the group's runs.
template <class Read>
std::optional<std::string> firstOf(const Group& group, Read read) {
    for (const Run* run : group.runs) {
        if (std::optional<std::string> value = read(*run)) {
            return value;
        }
    }
    return std::nullopt;
}

std::optional<std::string> fromPages(const Group& group, std::optional<std::string> RunPage::*field) {
    return firstOf(group,
                   [&](const Run& run) { return run.page != nullptr ? run.page->*field : std::nullopt; });
}

void label(Group& group) {
    std::optional<std::string> title;
    if (group.operationListing != nullptr && group.operationListing->name) {
        group.operation = group.operationListing->name;
    } else if (group.definition != nullptr) {
        group.operation = group.definition->name;
    } else {
        title = fromPages(group, &RunPage::operationTitle);
        const auto benchmark = firstOf(group, [](const Run& run) { return run.record->benchmark; });
        group.operation = benchmark ? benchmark : title;
    }
    group.title = title.value_or(group.operation ? operationTitle(*group.operation) : "Unknown operation");
    group.workloadLabel =
        group.workload != nullptr
            ? group.workload->label
            : fromPages(group, &RunPage::workload).value_or("workload " + group.record().workload.brief());
    group.setupLabel = setupLabel(group);
}

/// Cases can share their axes and differ in their data; only the digest tells those apart.
void distinguishWorkloads(std::vector<Group>& groups) {
    std::vector<std::tuple<std::size_t, const Workload*, Group*>> order;
    for (auto& group : groups) {
        if (const auto* workload = group.workload) {
            order.emplace_back(std::hash<Digest>()(workload->operation) ^
                                   std::hash<std::string>()(workload->label),
                               workload, &group);
        }
    }
    std::ranges::sort(order);
    for (auto first = order.begin(); first != order.end();) {
        const auto end = std::find_if(
            first, order.end(), [&](const auto& entry) { return std::get<0>(entry) != std::get<0>(*first); });
        const bool several = std::get<1>(*first) != std::get<1>(*(end - 1));
        for (; first != end; ++first) {
            std::get<2>(*first)->workloadLabel +=
                several ? " (" + std::get<1>(*first)->digest.hex().substr(0, 6) + ")" : "";
        }
    }
}

void sortGroups(std::vector<Group>& groups) {
    std::vector<std::pair<std::string, Group*>> order(groups.size());
    inTwoHalves(groups.size(), [&](std::size_t place) {
        Group& group = groups[place];
        order[place] = {
            naturalKey(joined(
                {group.title, group.operation.value_or(""), group.setupLabel, group.workloadLabel}, "\n")),
            &group};
    });
    std::ranges::sort(order, [](const auto& a, const auto& b) {
        const auto byName = a.first <=> b.first;
        return std::is_neq(byName) ? std::is_lt(byName) : a.second->key() < b.second->key();
    });
    std::vector<Group> sorted;
    sorted.reserve(groups.size());
    for (const auto& entry : order) {
        sorted.push_back(std::move(*entry.second));
    }
    groups = std::move(sorted);
}

} // namespace

void Snapshot::linkRuns() {
    const DigestIndex listings(records_.catalog.runs);
    const DigestIndex pages(records_.pages);
    const DigestIndex implementations(records_.implementations);
    std::unordered_set<std::string> supersededIds;
    for (const auto& listing : records_.catalog.runs) {
        if (listing.supersedesId && listing.supersedesId != listing.id) {
            supersededIds.insert(*listing.supersedesId);
        }
    }
    std::map<std::string, const Source*> sources;
    for (const auto& source : records_.catalog.sources) {
        sources[source.slug] = &source;
    }

    runs_ = runsByDigest(records_.runs);
    linkEntries();
    for (Run* next : inRecordOrder(runs_, records_)) {
        Run& run = *next;
        run.listing = listings[run.digest()];
        run.page = pages[run.digest()];
        run.implementation = implementations[run.record->implementation];
        if (const auto& slug =
                run.listing != nullptr && run.listing->source ? run.listing->source : run.record->source) {
            const Source*& source = sources[*slug];
            if (source == nullptr) {
                source = &unlistedSources_.emplace_back(unlistedSource(*slug, run.page));
            }
            run.source = source;
        }
        const auto id = supersededIds.empty() ? std::nullopt : run.id();
        run.superseded = run.superseded || (id && supersededIds.contains(*id)) ||
                         (run.page != nullptr && run.page->superseded);
        run.evidence = evidenceOf(run);
        run.eligible = ineligibilityOf(run).empty();
    }
}

void Snapshot::nameAuthors() {
    const DigestIndex authorships(records_.catalog.authorships);
    std::unordered_map<std::string, const Author*> byProject;
    for (const auto& project : records_.catalog.projects) {
        byProject[project.slug] = &authors_.emplace_back(Author{project.name, project.slug});
    }
    std::map<std::pair<const Source*, std::string>, std::set<const Author*>> byName;
    std::vector<Run*> unnamed;
    for (Run* next : inRecordOrder(runs_, records_)) {
        Run& run = *next;
        if (const auto* authorship = authorships[run.record->implementation]) {
            const Author*& author = byProject[authorship->project];
            if (author == nullptr) {
                author = &authors_.emplace_back(Author{authorship->project, authorship->project});
            }
            run.author = author;
        } else {
            unnamed.push_back(next);
        }
    }
    for (const auto& run : unnamed.empty() ? std::span<const Run>() : runs_) {
        if (run.author != nullptr) {
            byName[{run.source, run.author->name}].insert(run.author);
        }
    }
    std::ranges::sort(unnamed); // So that nothing depends on the order of imports.
    // A page gives only a name. It means a known project when its source has just one of that name.
    for (Run* next : unnamed) {
        Run& run = *next;
        if (const auto name = statedAuthor(run)) {
            auto& namesakes = byName[{run.source, *name}];
            const auto unlisted =
                std::ranges::find_if(namesakes, [](const Author* author) { return !author->project; });
            if (namesakes.size() == 1 || unlisted != namesakes.end()) {
                run.author = unlisted != namesakes.end() ? *unlisted : *namesakes.begin();
            } else {
                run.author = &authors_.emplace_back(Author{*name});
                namesakes.insert(run.author);
            }
        }
    }
}

void Snapshot::formGroups() {
    const DigestIndex workloads(records_.workloads);
    const DigestIndex protocols(records_.protocols);
    const DigestIndex environments(records_.environments);
    const DigestIndex operations(records_.operations);
    const DigestIndex operationListings(records_.catalog.operations);

    std::vector<std::vector<Run*>> members;
    std::unordered_map<const RunRecord*, std::size_t, SameGroup, SameGroup> places;
    for (Run* run : inRecordOrder(runs_, records_)) {
        const auto [place, isNew] = places.try_emplace(run->record, members.size());
        (isNew ? members.emplace_back() : members[place->second]).push_back(run);
    }
    groups_.resize(members.size());
    inTwoHalves(members.size(), [&](std::size_t place) {
        Group& group = groups_[place] = rankGroup(std::move(members[place]));
        const RunRecord& record = group.record();
        group.workload = workloads[record.workload];
        group.protocol = protocols[record.protocol];
        group.environment = environments[record.environment];
        group.provisional = group.workload == nullptr;
        group.hash = group.provisional ? provisionalKey(record) : comparisonKey(record, *group.workload);
        group.operationListing = group.provisional ? nullptr : operationListings[group.workload->operation];
        group.definition = group.provisional ? nullptr : operations[group.workload->operation];
        label(group);
    });
    distinguishWorkloads(groups_);
    sortGroups(groups_);
    for (const auto& group : groups_) {
        for (const Run* run : group.runs) {
            runs_[indexOf(*run)].group = &group;
        }
    }
}

} // namespace ks
