// How a snapshot joins the library's records into runs and groups.
#include "models/analysis/names.h"
#include "models/analysis/ranking.h"
#include "models/analysis/snapshot.h"
#include "models/records/comparison_key.h"
#include "models/records/text.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

namespace ks {
namespace {

template <class T>
class DigestIndex {
public:
    explicit DigestIndex(const std::vector<T>& items) {
        items_.reserve(items.size());
        for (const auto& item : items) {
            items_.emplace(item.digest, &item);
        }
    }

    const T* operator[](const Digest& digest) const {
        const auto found = items_.find(digest);
        return found != items_.end() ? found->second : nullptr;
    }

private:
    std::unordered_map<Digest, const T*> items_;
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
    std::map<std::pair<Digest, std::string_view>, std::set<Digest>> workloads;
    for (const auto& group : groups) {
        if (const auto* workload = group.workload) {
            workloads[{workload->operation, workload->label}].insert(workload->digest);
        }
    }
    for (auto& group : groups) {
        const auto* workload = group.workload;
        if (workload != nullptr && workloads[{workload->operation, workload->label}].size() > 1) {
            group.workloadLabel += " (" + workload->digest.hex().substr(0, 6) + ")";
        }
    }
}

void sortGroups(std::vector<Group>& groups) {
    std::vector<std::pair<std::string, Group*>> order;
    order.reserve(groups.size());
    for (auto& group : groups) {
        order.emplace_back(
            naturalKey(joined(
                {group.title, group.operation.value_or(""), group.setupLabel, group.workloadLabel}, "\n")) +
                '\n' + group.key(),
            &group);
    }
    std::ranges::sort(order);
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

    runs_.reserve(records_.runs.size());
    for (const auto& record : records_.runs) {
        runs_.push_back({.record = &record});
    }
    std::ranges::sort(runs_, {}, &Run::digest);
    linkEntries();
    for (auto& run : runs_) {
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
    for (auto& run : runs_) {
        if (const auto* authorship = authorships[run.record->implementation]) {
            const Author*& author = byProject[authorship->project];
            if (author == nullptr) {
                author = &authors_.emplace_back(Author{authorship->project, authorship->project});
            }
            run.author = author;
            byName[{run.source, author->name}].insert(author);
        }
    }
    // A page gives only a name. It means a known project when its source has just one of that name.
    for (auto& run : runs_) {
        if (const auto name = run.author == nullptr ? statedAuthor(run) : std::nullopt) {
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

    std::map<std::tuple<Digest, Digest, Digest, std::string>, std::vector<Run*>> members;
    for (auto& run : runs_) {
        members[{run.record->workload, run.record->protocol, run.record->environment, metricOf(*run.record)}]
            .push_back(&run);
    }
    groups_.reserve(members.size());
    for (auto& entry : members) {
        Group& group = groups_.emplace_back(rankGroup(std::move(entry.second)));
        const RunRecord& record = group.record();
        group.workload = workloads[record.workload];
        group.protocol = protocols[record.protocol];
        group.environment = environments[record.environment];
        group.provisional = group.workload == nullptr;
        group.hash = group.provisional ? provisionalKey(record) : comparisonKey(record, *group.workload);
        group.operationListing = group.provisional ? nullptr : operationListings[group.workload->operation];
        group.definition = group.provisional ? nullptr : operations[group.workload->operation];
        label(group);
    }
    distinguishWorkloads(groups_);
    sortGroups(groups_);
    for (const auto& group : groups_) {
        for (const Run* run : group.runs) {
            runs_[indexOf(*run)].group = &group;
        }
    }
}

} // namespace ks
