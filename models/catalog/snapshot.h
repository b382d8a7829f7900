#pragma once

#include "models/catalog/official_runs.h"

#include <deque>
#include <map>
#include <memory>
#include <span>
#include <unordered_map>

namespace ks {

inline constexpr std::string_view solExecBench = "sol-execbench";
/// The source of the built-in sample's invented runs.
inline constexpr std::string_view fictionalSource = "fictional-sample";

enum class Evidence : std::uint8_t { Reported, Reproducible, Verified, Replicated };

constexpr std::string_view nameOf(Evidence evidence) {
    constexpr std::array names{"reported", "reproducible", "verified", "replicated"};
    return names[static_cast<std::size_t>(evidence)];
}

/// KernelIndex ranks by latency and NVIDIA by SOL score, and their #1 can differ.
enum class RankBy { Latency, Score };

/// Authors are told apart by project: two can share a name.
struct Author {
    std::string name;
    std::optional<std::string> project;
    std::optional<std::string> kind;
};

/// How much of one problem's leaderboard the replies have brought.
struct Board {
    std::optional<std::int64_t> kernelId;
    std::int64_t entries = 0;
    std::optional<Time> newestEntry;
    const BoardTotal* total = nullptr;
    const BoardCount* count = nullptr;
    std::vector<const OfficialRanking*> rankings;
    std::map<std::string, std::int64_t> omitted; ///< Entries that don't rank, by reason.
};

/// A time against its problem's smallest bound. Bounds are estimates, and real leaders beat them.
enum class BoundCheck : std::uint8_t {
    Passed,
    Below,
    FarBelow, ///< Under a tenth of it.
};

struct Group;

/// A run with all that the library knows about it. Pointers are null where it knows nothing.
struct Run {
    const RunRecord* record = nullptr; ///< Never null.
    const Group* group = nullptr;      ///< Never null.
    const RunListing* listing = nullptr;
    const RunPage* page = nullptr;
    const Implementation* implementation = nullptr;
    const Author* author = nullptr;
    const Source* source = nullptr;
    const BoardEntry* entry = nullptr;
    const OfficialRow* official = nullptr;
    Evidence evidence = Evidence::Reported;
    /// It is known only as a row of an official ranking, and has no manifest, id or date.
    bool listedOnly = false;
    BoundCheck boundCheck = BoundCheck::Passed;
    bool superseded = false;
    bool eligible = false;
    std::optional<int> rank;
    std::optional<int> scoreRank;

    const Digest& digest() const { return record->digest; }
    std::optional<std::string> id() const;
    std::optional<double> latencyNs() const;
    std::optional<Instant> observedAt() const {
        return listedOnly ? std::nullopt : std::optional(record->observedAt);
    }
    std::optional<std::int64_t> publishedRank() const { return page != nullptr ? page->rank : std::nullopt; }
    std::optional<int> rankBy(RankBy basis) const { return basis == RankBy::Score ? scoreRank : rank; }
    bool retracted() const;
    bool disqualified() const { return entry != nullptr && entry->disqualified; }
    bool fictional() const { return record->source == fictionalSource; }
};

/// Runs that share workload, protocol, environment and metric, and so can be ranked together.
struct Group {
    Digest hash;
    std::vector<const Run*> runs; ///< Never empty: by latency, then the ineligible.

    const Workload* workload = nullptr;
    const Operation* definition = nullptr;
    const Protocol* protocol = nullptr;
    const Environment* environment = nullptr;
    const OperationListing* operationListing = nullptr;
    const Source* source = nullptr;
    const Board* board = nullptr;
    const BoardProblem* problem = nullptr; ///< Only where its bounds hold on this GPU.
    const OfficialRanking* ranking = nullptr;
    Time knownUntil; ///< The library knows nothing of it after this.

    OptionalText operation; ///< The raw name.
    SharedText title;
    SharedText workloadLabel;
    SharedText setupLabel; ///< The GPU, and what else tells this group from those of its title and workload.

    int ranked = 0;
    int scored = 0; ///< Eligible runs with a SOL score.
    const Run* leader = nullptr;
    const Run* scoreLeader = nullptr;
    bool provisional = false; ///< The workload is missing, so the published key can't be computed.
    bool leaderMissing = false;
    bool partial = false; ///< Nothing shows that all its entries are known, so its #1 is only the best known.
    bool contested = false;
    bool current = true; ///< Its source has published on no newer stack.

    std::string key() const;
    /// The workload's label, which keeps the catalog's words, as a reader should see it.
    std::string workloadText() const;
    /// Its title, workload and setup. No two groups of a snapshot have the same.
    std::string label() const;
    const RunRecord& record() const { return *runs.front()->record; }
    const Run* leaderBy(RankBy basis) const { return basis == RankBy::Score ? scoreLeader : leader; }
    /// Latency, where the group has no scores.
    RankBy usable(RankBy basis) const { return scored > 0 ? basis : RankBy::Latency; }
    std::vector<const Run*> runsBy(RankBy basis) const;
    bool sourceNative() const;
    /// The name by which the SOL-ExecBench leaderboard knows its problem, if it is of that source.
    std::optional<std::string> boardName() const;
};

/// All that goes by one operation's name. A revised operation has several definitions.
struct KnownOperation {
    std::string name;
    std::vector<const Operation*> definitions; ///< Never empty.
    std::vector<const Workload*> suites;
    std::vector<const Workload*> cases;
    std::vector<const Group*> groups;
    std::vector<const OperationListing*> listings; ///< For its slug and aliases.

    const Operation* definitionOf(const Workload& workload) const;
};

/// A library at one moment, grouped and ranked. It never changes, so any thread may read it.
class Snapshot {
public:
    explicit Snapshot(Records records);
    Snapshot(const Snapshot&) = delete;
    Snapshot& operator=(const Snapshot&) = delete;

    /// By digest.
    std::span<const Run> runs() const { return runs_; }
    /// By title, GPU and workload.
    std::span<const Group> groups() const { return groups_; }
    const std::deque<Author>& authors() const { return authors_; }
    /// Also those that no run stands on. The implementations' listings are left out: they are merged into the
    /// implementations and the runs' authors.
    const Records& records() const { return records_; }
    const std::optional<Instant>& catalogDate() const { return records_.catalog.date; }

    const Run* find(const Digest& digest) const;
    std::size_t indexOf(const Run& run) const { return static_cast<std::size_t>(&run - runs_.data()); }

    /// The other groups with this group's workload: the same GPU and the newest stack first.
    std::vector<const Group*> related(const Group& group) const;
    /// Every group of this group's operation, itself included.
    std::vector<const Group*> groupsOfOperation(const Group& group) const;

    // In snapshot_boards.cpp. Each is null where the library knows none.
    /// By its raw name, in any letter case.
    const KnownOperation* operationNamed(std::string_view name) const;
    const std::unordered_map<std::string, KnownOperation>& operations() const { return operations_; }
    const ProblemOutline* outlineOf(std::string_view name) const;
    const BoardProblem* problemOf(const Digest& suite) const;
    const Board* boardOf(const std::string& problem) const;

private:
    void completeImplementations(const std::vector<ImplementationListing>& listings);
    void linkRuns(const std::unordered_map<Digest, OfficialRun>& official);
    void nameAuthors(const std::vector<ImplementationListing>& listings);
    void formGroups();
    void linkEntries();
    void linkBoards();
    void indexOperations();

    Records records_;
    std::deque<Author> authors_;
    std::deque<Source> unlistedSources_;
    std::vector<Run> runs_;
    std::vector<Group> groups_;
    ProblemSuites suites_;
    std::unordered_map<std::string, Board> boards_;
    std::unordered_map<std::string, KnownOperation> operations_;
};

using SnapshotPtr = std::shared_ptr<const Snapshot>;

} // namespace ks
