#pragma once

#include "models/library/import_report.h"
#include "models/library/schema.h"
#include "models/trials/trial.h"
#include "models/trials/trial_set.h"

// Trials to and from their tables. The caller holds the transaction.
namespace ks {

/// Null if there is none.
std::shared_ptr<Trial> loadTrial(SQLite::Database& database, TrialId id);
/// Brings a set up to the library's revision.
void loadChanges(SQLite::Database& database, TrialSet& set);

/// Of the trial ?1, the texts that no other has.
inline constexpr const char* dropUnsharedSourcesSql =
    "DELETE FROM source_texts WHERE digest IN (SELECT digest FROM trial_sources WHERE trial = ?1) AND NOT "
    "EXISTS "
    "(SELECT 1 FROM trial_sources WHERE digest = source_texts.digest AND trial != ?1)";

class TrialWriter {
public:
    explicit TrialWriter(SQLite::Database& database);

    TrialId add(const Trial& trial, const std::optional<Digest>& fingerprint = {});
    /// Adds a file's trial, unless the library has it or the user removed it. Where the file has only grown,
    /// its trial grows too.
    TrialArrival merge(const TracedTrial& traced);
    /// The stored trial of just these traces.
    std::optional<TrialId> idOf(const TracedTrial& traced);
    /// The trial that this file gave while it held only its first traces.
    std::shared_ptr<Trial> earlierPart(const TracedTrial& traced);
    /// Whether the user has removed a trial of just these traces, from this very file.
    bool wasRemovedUnchanged(const TracedTrial& traced);
    /// Gives a trial the GPU and source that it lacks, and a chosen operation. Returns whether it changed.
    bool amend(TrialId id, const Trial& news);
    /// Its flags stay, unless the source has some.
    void replaceSource(TrialId id, const KernelSource& source);
    /// Lets readers load only what has changed since they last looked.
    void noteChange(TrialId id);

private:
    /// Under the id of `listed`, or with 0 under a new one.
    TrialId put(const Trial& trial, const ListedTrial& listed, const std::optional<Digest>& fingerprint);
    std::optional<TrialId> withFingerprint(const Digest& fingerprint);
    /// Whether the user has removed a trial of these traces, or of the first of them.
    bool wasRemoved(const TracedTrial& traced);
    /// With a file, only if the trial came from that.
    bool isRemoved(const Digest& mark, const std::optional<std::string>& file = {});

    /// Up to which of a key's traces an older library has blended them into one trial.
    struct Blend {
        std::optional<std::pair<std::size_t, TrialId>> stored;
        std::optional<std::size_t> removed;
    };
    const Blend& blendOf(const TracedTrial& traced);

    SQLite::Database& database_;
    Instant now_ = Instant::at(currentTime());
    SQLite::Statement putTrial_;
    SQLite::Statement putCases_;
    SQLite::Statement putChange_;
    SQLite::Statement dropChange_;
    SQLite::Statement byFingerprint_;
    SQLite::Statement byFile_;
    SQLite::Statement removed_;
    std::optional<SQLite::Statement> amend_;
    bool anyRemoved_;
    std::map<std::shared_ptr<const std::vector<Digest>>, Blend> blends_;
    /// The last file that was asked about, and whether the library had trials of it then.
    std::optional<std::pair<std::string, bool>> lastFile_;
};

/// Part of the migration from schema 3, which has a row for each case.
void packCaseRows(SQLite::Database& database);
/// Part of the migration from schema 4, whose lists of times lack their noise and uuids.
void addNoiseToTimes(SQLite::Database& database);

} // namespace ks
