// Trials and calibrations in a library.
#include "models/library/trial_store.h"

#include "models/formats/read_records.h"
#include "models/formats/trial_sink.h"
#include "models/library/tables.h"
#include "models/library/transactions.h"
#include "models/records/gpu_names.h"

#include <algorithm>

namespace ks {

template <>
struct Table<Trial> {
    static constexpr std::string_view name = "trials";
    static void columns(auto& r, auto&& column) {
        column("operation", r.operation);
        column("solution", r.solution);
        column("gpu", r.gpu);
        column("observed_at", r.observedAt);
        column("harness", r.harness);
        column("harness_version", r.harnessVersion);
        column("timer", r.timer);
        column("libraries", r.libraries);
        column("details", r.details);
        column("file", r.file);
        column("name", r.name);
        column("note", r.note);
        column("added_at", r.addedAt);
    }
};

template <>
struct Table<TrialCase> {
    static constexpr std::string_view name = "trial_cases";
    static void columns(auto& r, auto&& column) {
        column("uuid", r.uuid);
        column("axes", r.axes);
        column("status", r.status);
        column("latency_ns", r.latencyNs);
        column("samples_ns", r.samplesNs);
        column("reference_ns", r.referenceNs);
        column("max_absolute_error", r.maxAbsoluteError);
        column("max_relative_error", r.maxRelativeError);
        column("output_not_finite", r.outputNotFinite);
        column("log", r.log);
        column("sm_clock_mhz", r.smClockMHz);
        column("throttling", r.throttling);
    }
};

namespace {

/// Lets readers load only what has changed since they last looked.
void noteChange(SQLite::Database& database, TrialId id) {
    execute(database, "REPLACE INTO trial_changes (trial) VALUES (?)", id);
}

void putCases(SQLite::Database& database, TrialId id, const Trial& trial) {
    execute(database, "DELETE FROM trial_cases WHERE trial = ?", id);
    SQLite::Statement insert(database, insertSql("trial_cases", "trial", ColumnNames::of<TrialCase>()));
    for (const auto& item : trial.cases) {
        insertRecord(insert, id, item);
    }
    noteChange(database, id);
}

TrialId insertTrial(SQLite::Database& database, Trial trial) {
    trial.addedAt = Instant::at(currentTime());
    SQLite::Statement insert(database, insertSql("trials", "id", ColumnNames::of<Trial>()));
    insertRecord(insert, std::optional<TrialId>(), trial);
    const TrialId id = database.getLastInsertRowid();
    putCases(database, id, trial);
    return id;
}

std::string fileOf(const Input& input) {
    const auto* path = std::get_if<std::filesystem::path>(&input.content);
    std::error_code error;
    const auto whole = path != nullptr ? std::filesystem::canonical(*path, error) : std::filesystem::path();
    return whole.empty() ? input.name : whole.string();
}

/// The trial that this file gave while it held only its first traces.
std::optional<TrialId> earlierPart(SQLite::Database& database, const TracedTrial& traced,
                                   const std::string& file) {
    SQLite::Statement select(database, "SELECT id FROM trials WHERE fingerprint = ? AND file = ?");
    bindValue(select, 2, file);
    for (auto mark = traced.marks.rbegin(); mark != traced.marks.rend(); ++mark) {
        bindValue(select, 1, *mark);
        if (select.executeStep()) {
            return select.getColumn(0).getInt64();
        }
        select.reset();
    }
    return std::nullopt;
}

bool wasRemoved(SQLite::Database& database, const TracedTrial& traced) {
    SQLite::Statement select(database, "SELECT 1 FROM removed_trials WHERE fingerprint = ?");
    bindValue(select, 1, traced.marks.back());
    return select.executeStep();
}

class TrialLoader {
public:
    explicit TrialLoader(SQLite::Database& database)
        : trial_(database,
                 fmt::format("SELECT {} FROM trials WHERE id = ?", joined(ColumnNames::of<Trial>(), ", "))),
          cases_(database, fmt::format("SELECT {} FROM trial_cases WHERE trial = ? ORDER BY rowid",
                                       joined(ColumnNames::of<TrialCase>(), ", "))) {}

    /// Null if it was removed.
    std::shared_ptr<Trial> load(TrialId id) {
        for (auto* statement : {&trial_, &cases_}) {
            statement->reset();
            bindValue(*statement, 1, id);
        }
        if (!trial_.executeStep()) {
            return nullptr;
        }
        auto trial = std::make_shared<Trial>(Trial{.id = id});
        RowReader(trial_).read(*trial);
        while (cases_.executeStep()) {
            RowReader(cases_).read(trial->cases.emplace_back());
        }
        return trial;
    }

private:
    SQLite::Statement trial_;
    SQLite::Statement cases_;
};

void applyChanges(SQLite::Database& database, TrialSet& set) {
    TrialLoader loader(database);
    SQLite::Statement select(database, "SELECT trial FROM trial_changes WHERE revision > ?");
    bindValue(select, 1, set.revision);
    std::vector<TrialId> changed;
    while (select.executeStep()) {
        changed.push_back(select.getColumn(0).getInt64());
    }
    std::ranges::sort(changed);
    for (const TrialId id : changed) {
        auto place = std::ranges::lower_bound(set.trials, id, {}, &Trial::id);
        if (place != set.trials.end() && (*place)->id == id) {
            place = set.trials.erase(place);
        }
        if (auto trial = loader.load(id)) {
            set.trials.insert(place, std::move(trial));
        }
    }
}

[[noreturn]] void throwNoTrial(TrialId id) {
    throw Refusal(fmt::format("the library has no trial number {}", id));
}

} // namespace

void mergeTrial(SQLite::Database& database, const TracedTrial& traced, const Input& input,
                TrialCounts& counts) {
    const Digest& fingerprint = traced.marks.back();
    SQLite::Statement known(database, "SELECT id FROM trials WHERE fingerprint = ?");
    bindValue(known, 1, fingerprint);
    if (known.executeStep()) {
        ++counts.known;
        if (counts.added + counts.grown == 0) {
            counts.last = known.getColumn(0).getInt64();
        }
        return;
    }
    Trial trial = traced.trial;
    trial.file = fileOf(input);
    if (const auto id = earlierPart(database, traced, *trial.file)) {
        putCases(database, *id, trial);
        ++counts.grown;
        counts.last = id;
    } else {
        counts.last = insertTrial(database, trial);
        ++counts.added;
    }
    execute(database, "UPDATE trials SET fingerprint = ?, observed_at = ? WHERE id = ?", fingerprint,
            trial.observedAt, counts.last);
}

ImportReport Library::importNewTrials(std::span<const Input> files, const Monitor& monitor) {
    ImportReport report;
    for (const auto& file : files) {
        TrialSink sink;
        const auto read = readRecords(file, sink, Severity::Warning, {monitor.stop});
        if (monitor.stop.stop_requested()) {
            report.cancelled = true;
            break;
        }
        if (read.outcome != ReadOutcome::Read || sink.trials.empty()) {
            continue;
        }
        const auto counts = writing([&] {
            TrialCounts more = report.trials;
            for (const auto& traced : sink.trials) {
                if (!wasRemoved(*database_, traced)) {
                    mergeTrial(*database_, traced, file, more);
                }
            }
            return more;
        });
        if (!counts) {
            report.problems.push_back(counts.error());
        } else if (counts->added + counts->grown > report.trials.added + report.trials.grown) {
            report.trials = *counts;
            report.rejected += read.rejected;
            report.problems.insert(report.problems.end(), read.problems.begin(), read.problems.end());
        }
    }
    return report;
}

Result<TrialSetPtr> Library::trials(const TrialSetPtr& earlier) const {
    return reading([&]() -> TrialSetPtr {
        const std::int64_t revision =
            database_->execAndGet("SELECT max(revision) FROM trial_changes").getInt64();
        std::map<std::string, double> calibrations;
        SQLite::Statement select(*database_, "SELECT gpu, factor FROM calibrations");
        while (select.executeStep()) {
            calibrations[select.getColumn(0).getString()] = select.getColumn(1).getDouble();
        }
        if (earlier && earlier->revision == revision && earlier->calibrations == calibrations) {
            return earlier;
        }
        TrialSet set = earlier && earlier->revision <= revision ? *earlier : TrialSet();
        applyChanges(*database_, set);
        set.revision = revision;
        set.calibrations = std::move(calibrations);
        return std::make_shared<const TrialSet>(std::move(set));
    });
}

Result<TrialId> Library::addTrial(Trial trial) {
    return writing([&] {
        if (const auto fault = trial.fault()) {
            throw Refusal(*fault);
        }
        return insertTrial(*database_, std::move(trial));
    });
}

Result<Done> Library::describeTrial(TrialId id, const TrialWording& wording) {
    return writing([&] {
        const auto trial = TrialLoader(*database_).load(id);
        if (!trial) {
            throwNoTrial(id);
        }
        if (wording.name) {
            const std::string name(trimmed(*wording.name));
            trial->name = name.empty() ? std::nullopt : std::optional(name);
        }
        trial->note = wording.note.value_or(trial->note);
        if (const auto fault = trial->fault()) {
            throw Refusal(*fault);
        }
        execute(*database_, "UPDATE trials SET name = ?, note = ? WHERE id = ?", trial->name, trial->note,
                id);
        noteChange(*database_, id);
        return Done();
    });
}

Result<Done> Library::removeTrials(std::span<const TrialId> ids) {
    return writing([&] {
        for (const TrialId id : ids) {
            execute(*database_,
                    "REPLACE INTO removed_trials SELECT fingerprint FROM trials WHERE id = ? AND fingerprint "
                    "NOT NULL",
                    id);
            if (execute(*database_, "DELETE FROM trials WHERE id = ?", id) == 0) {
                throwNoTrial(id);
            }
            execute(*database_, "DELETE FROM trial_cases WHERE trial = ?", id);
            noteChange(*database_, id);
        }
        return Done();
    });
}

Result<Done> Library::calibrate(const std::string& gpu, double factor) {
    return writing([&] {
        const auto key = gpuKey(gpu);
        if (key.empty() || !isCalibration(factor)) {
            throw Refusal(fmt::format("a calibration needs a GPU's name, and a factor from {} to {}",
                                      leastCalibration, greatestCalibration));
        }
        execute(*database_, "DELETE FROM calibrations WHERE gpu = ?", key);
        if (factor != 1) {
            execute(*database_, "INSERT INTO calibrations VALUES (?, ?)", key, factor);
        }
        return Done();
    });
}

} // namespace ks
