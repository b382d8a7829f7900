// How a snapshot joins the library's records into runs and groups.
#include "models/base/digest_index.h"
#include "models/base/text.h"
#include "models/base/two_halves.h"
#include "models/catalog/group_labels.h"
#include "models/catalog/names.h"
#include "models/catalog/ranking.h"
#include "models/catalog/records/comparison_key.h"
#include "models/catalog/snapshot.h"

#include <algorithm>

#include <future>
#include <map>
#include <memory_resource>
#include <numeric>
#include <set>
#include <unordered_set>

namespace ks {
namespace {

/// Runs lie in the order of their digests, and their records, listings and implementations in that of
/// importing. Going through them in the second order reads memory from end to end.
void inRecordOrder(std::vector<Run>& runs, const Records& records, const std::function<void(Run&)>& visit) {
    std::vector<Run*> ordered(runs.size());
    for (auto& run : runs) {
        ordered[static_cast<std::size_t>(run.record - records.runs.data())] = &run;
    }
    for (std::size_t place = 0; place < ordered.size(); ++place) {
        const Run* soon = ordered[std::min(place + 12, ordered.size() - 1)];
        __builtin_prefetch(static_cast<const void*>(&soon->record));
        __builtin_prefetch(&soon->eligible);
        visit(*ordered[place]);
    }
}

/// Made on another thread, if that pays.
template <class T>
std::future<DigestIndex<T>> indexBeside(const std::vector<T>& items) {
    return std::async(items.size() > 2000 ? std::launch::async : std::launch::deferred,
                      [&] { return DigestIndex(items); });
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

/// Runs of one group are equal by this.
struct SameGroup {
    std::size_t operator()(const RunRecord* run) const {
        const std::hash<Digest> hash;
        return hash(run->workload) ^ hash(run->protocol) ^ hash(run->environment);
    }
    bool operator()(const RunRecord* a, const RunRecord* b) const { return inSameGroup(*a, *b); }
};

/// A source that moves to a new version of its harness leaves the groups of the older ones behind.
void markOutdatedStacks(std::vector<Group>& groups) {
    std::set<std::pair<const Source*, const Protocol*>> used;
    for (const auto& group : groups) {
        if (group.protocol != nullptr && group.protocol->version) {
            used.emplace(group.source, group.protocol);
        }
    }
    auto outdated = used;
    std::erase_if(outdated, [&](const auto& mine) {
        return std::ranges::none_of(used, [&](const auto& other) {
            return other.first == mine.first && other.second->harness == mine.second->harness &&
                   naturalKey(*other.second->version) > naturalKey(*mine.second->version);
        });
    });
    for (auto& group : groups) {
        group.current = !outdated.contains({group.source, group.protocol});
    }
}

/// The author's name where no project is known.
std::optional<std::string> statedAuthor(const Run& run) {
    if (run.page != nullptr && run.page->project) {
        return run.page->project;
    }
    if (run.official != nullptr) {
        return run.official->username;
    }
    const auto parts = titleParts(run.record->title);
    if (run.record->source == solExecBench && parts.size() > 1) {
        return parts.front();
    }
    return std::nullopt;
}

} // namespace

void Snapshot::completeImplementations(const std::vector<ImplementationListing>& listings) {
    const DigestIndex index(listings);
    for (auto& implementation : records_.implementations) {
        if (const auto* listing = index[implementation.digest]) {
            implementation.role = listing->role ? listing->role : implementation.role;
            implementation.hasSource = implementation.hasSource || listing->sourceAvailable;
        }
    }
}

void Snapshot::linkRuns(const std::unordered_map<Digest, OfficialRun>& official) {
    auto listingIndex = indexBeside(records_.catalog.runs);
    const DigestIndex pages(records_.pages);
    auto implementationIndex = indexBeside(records_.implementations);
    std::unordered_set<std::string> supersededIds;
    for (const auto& listing : records_.catalog.runs) {
        if (listing.review->supersedesId && listing.review->supersedesId != listing.id) {
            supersededIds.insert(*listing.review->supersedesId);
        }
    }
    std::map<std::string_view, const Source*> sources;
    for (const auto& source : records_.catalog.sources) {
        sources[source.slug] = &source;
    }

    runs_ = runsByDigest(records_.runs);
    linkEntries();
    const auto listings = listingIndex.get();
    const auto implementations = implementationIndex.get();
    inRecordOrder(runs_, records_, [&](Run& run) {
        run.listing = listings[run.digest()];
        run.page = pages[run.digest()];
        if (const auto found = official.find(run.digest()); found != official.end()) {
            run.official = found->second.row;
            run.listedOnly = found->second.listedOnly;
        }
        run.implementation = implementations[run.record->implementation];
        if (const auto& slug =
                run.listing != nullptr && run.listing->source ? run.listing->source : run.record->source) {
            const Source*& source = sources[slug->view()];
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
    });
}

void Snapshot::nameAuthors(const std::vector<ImplementationListing>& listings) {
    const DigestIndex authorships(listings);
    std::unordered_map<std::string_view, const Author*> byProject;
    for (const auto& project : records_.catalog.projects) {
        byProject[project.slug] = &authors_.emplace_back(Author{project.name, project.slug, project.kind});
    }
    std::map<std::pair<const Source*, std::string>, std::set<const Author*>> byName;
    std::vector<Run*> unnamed;
    inRecordOrder(runs_, records_, [&](Run& run) {
        if (const auto* authorship = authorships[run.record->implementation];
            authorship != nullptr && !authorship->project.empty()) {
            const Author*& author = byProject[authorship->project.view()];
            if (author == nullptr) {
                author = &authors_.emplace_back(Author{authorship->project, authorship->project.string()});
            }
            run.author = author;
        } else {
            unnamed.push_back(&run);
        }
    });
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
    auto workloadIndex = indexBeside(records_.workloads);
    const DigestIndex protocols(records_.protocols);
    const DigestIndex environments(records_.environments);
    const DigestIndex operations(records_.operations);
    const DigestIndex operationListings(records_.catalog.operations);

    std::vector<std::vector<Run*>> members;
    // In one piece of memory, which goes back to the system whole.
    std::pmr::monotonic_buffer_resource scratch;
    std::pmr::unordered_map<const RunRecord*, std::size_t, SameGroup, SameGroup> places(runs_.size() / 2,
                                                                                        &scratch);
    // What each group is keyed by: a run's record, or a copy of it on the suite that stands for its own.
    std::vector<const RunRecord*> keys;
    std::deque<RunRecord> copies;
    inRecordOrder(runs_, records_, [&](Run& run) {
        const RunRecord* key = run.record;
        if (const Digest& suite = suites_.standInFor(key->workload); suite != *key->workload) {
            copies.emplace_back(*key).workload = suite;
            key = &copies.back();
        }
        const auto [place, isNew] = places.try_emplace(key, members.size());
        if (isNew) {
            keys.push_back(key);
        }
        (isNew ? members.emplace_back() : members[place->second]).push_back(&run);
    });
    const auto workloads = workloadIndex.get();
    groups_.resize(members.size());
    inTwoHalves(members.size(), [&](std::size_t place) {
        Group& group = groups_[place] = rankGroup(std::move(members[place]));
        const RunRecord& record = *keys[place];
        for (const Run* run : group.runs) {
            const bool listed = run->listing != nullptr && catalogDate();
            group.knownUntil = std::max(
                {group.knownUntil, run->record->observedAt.time, listed ? catalogDate()->time : Time()});
        }
        group.workload = workloads[record.workload];
        group.protocol = protocols[record.protocol];
        group.environment = environments[record.environment];
        group.provisional = group.workload == nullptr;
        group.hash = group.provisional ? provisionalKey(record) : comparisonKey(record, *group.workload);
        group.operationListing = group.provisional ? nullptr : operationListings[group.workload->operation];
        group.definition = group.provisional ? nullptr : operations[group.workload->operation];
    });
    markOutdatedStacks(groups_);
    labelAndSort(groups_);
    for (const auto& group : groups_) {
        for (const Run* run : group.runs) {
            runs_[indexOf(*run)].group = &group;
        }
    }
}

} // namespace ks
