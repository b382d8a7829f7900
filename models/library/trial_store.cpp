#include "models/library/trial_store.h"

#include "models/library/connection.h"
#include "models/library/tables.h"
#include "models/library/trial_rows.h"

namespace ks {
namespace {

/// Each under the name that it was stored with. Older libraries have a row for each spelling of a GPU.
std::vector<std::pair<std::string, double>> calibrationRows(SQLite::Database& database) {
    std::vector<std::pair<std::string, double>> rows;
    SQLite::Statement select(database, "SELECT gpu, factor FROM calibrations ORDER BY length(gpu), gpu");
    while (select.executeStep()) {
        rows.emplace_back(select.getColumn(0).getString(), select.getColumn(1).getDouble());
    }
    return rows;
}

/// Of several spellings, the shortest counts.
Calibrations loadCalibrations(SQLite::Database& database) {
    Calibrations calibrations;
    for (const auto& [name, factor] : calibrationRows(database)) {
        calibrations.factors.try_emplace(GpuId(name), factor);
    }
    return calibrations;
}

[[noreturn]] void throwNoTrial(TrialId id) {
    throw Refusal(fmt::format("the library has no trial number {}", id));
}

void refuseIfFaulty(const Trial& trial) {
    if (const auto fault = trial.fault()) {
        throw Refusal(*fault);
    }
}

Done setEach(SQLite::Database& database, std::span<const ListedTrialPtr> trials, const char* column,
             const auto& valueFor) {
    TrialWriter writer(database);
    SQLite::Statement update(
        database, fmt::format("UPDATE trials SET {0} = ?1 WHERE id = ?2 AND {0} IS NOT ?1", column));
    for (const auto& trial : trials) {
        const auto value = valueFor(trial->id);
        bindValue(update, 1, value);
        bindValue(update, 2, trial->id);
        if (update.exec() > 0) {
            writer.noteChange(trial->id);
        }
        update.reset();
    }
    return {};
}

} // namespace

Result<TrialSetPtr> TrialStore::list(const TrialSetPtr& earlier) const {
    return database_->reading([&]() -> TrialSetPtr {
        const std::int64_t revision =
            database_->execAndGet("SELECT max(revision) FROM trial_changes").getInt64();
        auto factors = loadCalibrations(*database_);
        if (earlier && earlier->revision == revision && earlier->calibrations == factors) {
            return earlier;
        }
        TrialSet set = earlier && earlier->revision <= revision ? *earlier : TrialSet();
        loadChanges(*database_, set);
        set.revision = revision;
        set.calibrations = std::move(factors);
        return std::make_shared<const TrialSet>(std::move(set));
    });
}

Result<TrialPtr> TrialStore::find(TrialId id) const {
    return database_->reading([&]() -> TrialPtr { return loadTrial(*database_, id); });
}

Result<std::optional<TrialId>> TrialStore::idOf(const TracedTrial& traced) const {
    return database_->reading([&] {
        TrialWriter writer(*database_);
        const auto id = writer.idOf(traced);
        const auto earlier = id ? nullptr : writer.earlierPart(traced);
        return earlier ? earlier->id : id;
    });
}

Result<Calibrations> TrialStore::calibrations() const {
    return database_->guarded([&] { return loadCalibrations(*database_); });
}

Result<TrialId> TrialStore::add(const Trial& trial) {
    return database_->writing([&] {
        refuseIfFaulty(trial);
        return TrialWriter(*database_).add(trial);
    });
}

Result<std::vector<TrialArrival>> TrialStore::addWatched(std::span<const TracedTrial> trials) {
    return database_->writing([&] {
        TrialWriter writer(*database_);
        std::vector<TrialArrival> arrivals;
        arrivals.reserve(trials.size());
        for (const auto& traced : trials) {
            arrivals.push_back(writer.merge(traced));
        }
        return arrivals;
    });
}

Result<Done> TrialStore::describe(TrialId id, const TrialWording& wording) {
    return database_->writing([&] {
        const auto trial = loadTrial(*database_, id);
        if (!trial) {
            throwNoTrial(id);
        }
        const auto reword = [](std::optional<std::string>& field, const std::optional<std::string>& given) {
            if (given) {
                field = trimmed(*given).empty() ? std::nullopt : std::optional<std::string>(trimmed(*given));
            }
        };
        const auto commit = trial->commit;
        reword(trial->name, wording.name);
        reword(trial->chosenOperation, wording.operation);
        reword(trial->commit, wording.commit);
        reword(trial->gpu, wording.gpu);
        trial->dirty = trial->commit == commit ? trial->dirty : std::nullopt;
        trial->note = wording.note.value_or(trial->note);
        refuseIfFaulty(*trial);
        execute(*database_,
                "UPDATE trials SET name = ?, note = ?, chosen_operation = ?, commit_hash = ?, dirty = ?, "
                "gpu = ? WHERE id = ?",
                trial->name, trial->note, trial->chosenOperation, trial->commit, trial->dirty, trial->gpu,
                id);
        TrialWriter(*database_).noteChange(id);
        return Done();
    });
}

Result<Done> TrialStore::attach(TrialId id, const KernelSource& source) {
    return database_->writing([&] {
        if (!loadTrial(*database_, id)) {
            throwNoTrial(id);
        }
        TrialWriter writer(*database_);
        writer.replaceSource(id, source);
        writer.noteChange(id);
        return Done();
    });
}

Result<Done> TrialStore::supply(std::span<const TrialId> ids, const std::optional<std::string>& gpu,
                                const std::optional<std::string>& operation) {
    return database_->writing([&] {
        TrialWriter writer(*database_);
        for (const TrialId id : ids) {
            writer.amend(id, {{.gpu = gpu, .chosenOperation = operation}});
        }
        return Done();
    });
}

Result<Done> TrialStore::attach(TrialId id, const AttachedLaunch& launch) {
    return database_->writing([&] {
        execute(*database_, "REPLACE INTO attached_launches VALUES (?, ?, ?, ?)", id, launch.caseKey,
                launch.profile, launch.launch);
        TrialWriter(*database_).noteChange(id);
        return Done();
    });
}

Result<Done> TrialStore::detach(TrialId id, const std::string& caseKey) {
    return database_->writing([&] {
        if (execute(*database_, "DELETE FROM attached_launches WHERE trial = ? AND case_key = ?", id,
                    caseKey) == 0) {
            throw Refusal("no launch is attached to that case");
        }
        TrialWriter(*database_).noteChange(id);
        return Done();
    });
}

Result<Done> TrialStore::link(std::span<const ListedTrialPtr> trials,
                              const std::optional<std::string>& operation) {
    return database_->writing(
        [&] { return setEach(*database_, trials, "chosen_operation", [&](TrialId) { return operation; }); });
}

Result<Done> TrialStore::pin(std::optional<TrialId> id, std::span<const ListedTrialPtr> versions) {
    return database_->writing(
        [&] { return setEach(*database_, versions, "pinned", [&](TrialId one) { return one == id; }); });
}

Result<Done> TrialStore::remove(std::span<const TrialId> ids) {
    return database_->writing([&] {
        std::array<SQLite::Statement, 6> steps{
            {{*database_,
              "REPLACE INTO removed_trials SELECT fingerprint, file FROM trials WHERE id = ?1 AND "
              "fingerprint NOT NULL"},
             {*database_, dropUnsharedSourcesSql},
             {*database_, "DELETE FROM trial_sources WHERE trial = ?1"},
             {*database_, "DELETE FROM attached_launches WHERE trial = ?1"},
             {*database_, "DELETE FROM trial_contents WHERE trial = ?1"},
             {*database_, "DELETE FROM trials WHERE id = ?1"}}};
        TrialWriter writer(*database_);
        for (const TrialId id : ids) {
            for (auto& step : steps) {
                bindValue(step, 1, id);
                if (step.exec() == 0 && &step == &steps.back()) {
                    throwNoTrial(id);
                }
                step.reset();
            }
            writer.noteChange(id);
        }
        return Done();
    });
}

Result<Done> TrialStore::calibrate(const std::string& gpu, double factor) {
    return database_->writing([&] {
        const GpuId id(gpu);
        if (id.key().empty() || !isCalibration(factor)) {
            throw Refusal(fmt::format("a calibration needs a GPU's name, and a factor from {} to {}",
                                      leastCalibration, greatestCalibration));
        }
        for (const auto& [name, former] : calibrationRows(*database_)) {
            if (GpuId(name) == id) {
                execute(*database_, "DELETE FROM calibrations WHERE gpu = ?", name);
            }
        }
        if (factor != 1) {
            execute(*database_, "INSERT INTO calibrations VALUES (?, ?)", id.key(), factor);
        }
        return Done();
    });
}

} // namespace ks
