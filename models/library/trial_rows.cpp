#include "models/library/trial_rows.h"

#include "models/library/case_packing.h"
#include "models/library/tables.h"

#include <algorithm>
#include <unordered_map>

namespace ks {

template <>
struct Table<TrialHead> {
    static void columns(auto& r, auto&& column) {
        column("operation", r.operation);
        column("solution", r.solution);
        column("gpu", r.gpu);
        column("observed_at", r.observedAt);
        column("harness", r.harness);
        column("timer", r.timer);
        column("profiled", r.profiled);
        column("commit_hash", r.commit);
        column("dirty", r.dirty);
        column("sweep", r.sweep);
        column("file", r.file);
        column("name", r.name);
        column("note", r.note);
        column("added_at", r.addedAt);
        column("chosen_operation", r.chosenOperation);
        column("pinned", r.pinned);
    }
};

namespace {

const std::string& headColumns() {
    static const auto names = joined(ColumnNames::of<TrialHead>(), ", ");
    return names;
}

std::string insertTrialSql() {
    auto columns = ColumnNames::of<TrialHead>();
    columns.insert(columns.end(), {"parameters", "times", "fingerprint", "harness_version", "libraries",
                                   "details", "compiler_flags"});
    return replaced(insertSql("trials", "id", columns), "INSERT", "INSERT OR FAIL");
}

void bindBytes(SQLite::Statement& statement, int index, std::string_view bytes) {
    statement.bind(index, bytes.data(), static_cast<int>(bytes.size()));
}

/// A list of texts of any content, as one: each follows its length and a colon.
std::string packTexts(const std::vector<std::string>& texts) {
    std::string packed;
    for (const auto& text : texts) {
        packed.append(std::to_string(text.size())).append(":").append(text);
    }
    return packed;
}

std::vector<std::string> unpackTexts(std::string_view rest) {
    std::vector<std::string> texts;
    while (!rest.empty()) {
        const auto colon = rest.find(':');
        const auto length = static_cast<std::size_t>(parseInteger(rest.substr(0, colon)).value_or(-1));
        if (colon == std::string_view::npos || length > rest.size() - colon - 1) {
            throwDamagedLibrary("a trial's details are unreadable");
        }
        texts.emplace_back(rest.substr(colon + 1, length));
        rest.remove_prefix(colon + 1 + length);
    }
    return texts;
}

std::string packDetails(const std::vector<TrialDetail>& details) {
    std::vector<std::string> texts;
    for (const auto& detail : details) {
        texts.insert(texts.end(), {detail.name, detail.text});
    }
    return packTexts(texts);
}

std::vector<TrialDetail> unpackDetails(std::string_view packed) {
    const auto texts = unpackTexts(packed);
    if (texts.size() % 2 != 0) {
        throwDamagedLibrary("a trial's details are unreadable");
    }
    std::vector<TrialDetail> details;
    for (std::size_t i = 0; i < texts.size(); i += 2) {
        details.push_back({texts[i], texts[i + 1]});
    }
    return details;
}

void putSources(SQLite::Database& database, TrialId id, std::span<const SourceFile> sources) {
    for (const auto& source : sources) {
        const auto digest = Digest::of(source.content);
        execute(database, "INSERT OR IGNORE INTO source_texts VALUES (?, ?)", digest, source.content);
        execute(database, "INSERT INTO trial_sources VALUES (?, ?, ?)", id, source.path, digest);
    }
}

std::vector<SourceFile> loadSources(SQLite::Database& database, TrialId id) {
    SQLite::Statement select(database, "SELECT path, text FROM trial_sources JOIN source_texts USING "
                                       "(digest) WHERE trial = ? ORDER BY trial_sources.rowid");
    bindValue(select, 1, id);
    std::vector<SourceFile> sources;
    while (select.executeStep()) {
        auto& source = sources.emplace_back();
        readRow(select, source.path, source.content);
    }
    return sources;
}

/// Those of removed profiles are left out.
std::vector<AttachedLaunch> loadLaunches(SQLite::Database& database, TrialId id) {
    SQLite::Statement select(database,
                             "SELECT case_key, profile, launch FROM attached_launches JOIN trials ON "
                             "id = profile WHERE trial = ? ORDER BY attached_launches.rowid");
    bindValue(select, 1, id);
    std::vector<AttachedLaunch> launches;
    while (select.executeStep()) {
        auto& launch = launches.emplace_back();
        readRow(select, launch.caseKey, launch.profile, launch.launch);
    }
    return launches;
}

} // namespace

std::shared_ptr<Trial> loadTrial(SQLite::Database& database, TrialId id) {
    SQLite::Statement select(
        database, fmt::format("SELECT harness_version, libraries, details, compiler_flags, parameters, "
                              "cases, {} FROM trials LEFT JOIN trial_contents ON trial = id WHERE id = ?",
                              headColumns()));
    bindValue(select, 1, id);
    if (!select.executeStep()) {
        return nullptr;
    }
    auto trial = std::make_shared<Trial>();
    trial->id = id;
    readRow(select, trial->harnessVersion);
    trial->libraries = unpackDetails(textOf(select.getColumn(1)));
    trial->details = unpackDetails(textOf(select.getColumn(2)));
    trial->compilerFlags = unpackTexts(textOf(select.getColumn(3)));
    trial->cases = unpackCases(textOf(select.getColumn(5)), PackedParameters(textOf(select.getColumn(4))));
    RowReader(select).read<TrialHead>(*trial, 6);
    trial->sources = loadSources(database, id);
    trial->launches = loadLaunches(database, id);
    return trial;
}

void loadChanges(SQLite::Database& database, TrialSet& set) {
    SQLite::Statement select(database,
                             fmt::format("SELECT trial, id, parameters, times, {} FROM trial_changes LEFT "
                                         "JOIN trials ON id = trial WHERE revision > ? ORDER BY revision",
                                         headColumns()));
    bindValue(select, 1, set.revision);
    RowReader reader(select);
    std::unordered_map<std::string_view, PackedParameters> shared;
    std::vector<std::pair<TrialId, ListedTrialPtr>> changes; // Null for a removed one.
    while (select.executeStep()) {
        auto& [id, listed] = changes.emplace_back(select.getColumn(0).getInt64(), nullptr);
        if (select.isColumnNull(1)) {
            continue;
        }
        auto trial = std::make_shared<ListedTrial>();
        trial->id = id;
        const auto bytes = textOf(select.getColumn(2));
        const auto known = shared.find(bytes);
        trial->parameters = known != shared.end() ? known->second : PackedParameters(bytes);
        shared.try_emplace(trial->parameters.bytes(), trial->parameters);
        unpackTimes(textOf(select.getColumn(3)), *trial);
        reader.read<TrialHead>(*trial, 4);
        listed = std::move(trial);
    }
    std::ranges::sort(changes);

    std::vector<ListedTrialPtr> merged;
    merged.reserve(set.trials.size() + changes.size());
    auto old = set.trials.begin();
    for (auto& [id, listed] : changes) {
        for (; old != set.trials.end() && (*old)->id <= id; ++old) {
            if ((*old)->id < id) {
                merged.push_back(std::move(*old));
            }
        }
        if (listed) {
            merged.push_back(std::move(listed));
        }
    }
    std::move(old, set.trials.end(), std::back_inserter(merged));
    set.trials = std::move(merged);
}

// Without OR FAIL, SQLite copies each page that a statement touches, to undo that statement alone. Any
// failure undoes the whole transaction anyway.
TrialWriter::TrialWriter(SQLite::Database& database)
    : database_(database), putTrial_(database, insertTrialSql()),
      putCases_(database, "INSERT OR FAIL INTO trial_contents VALUES (?, ?)"),
      putChange_(database, "INSERT OR FAIL INTO trial_changes (trial) VALUES (?)"),
      dropChange_(database, "DELETE FROM trial_changes WHERE trial = ?"),
      byFingerprint_(database, "SELECT id FROM trials WHERE fingerprint = ?"),
      byFile_(database, "SELECT 1 FROM trials WHERE file = ?"),
      removed_(database, "SELECT 1 FROM removed_trials WHERE fingerprint = ?1 AND coalesce(file = ?2, 1)"),
      anyRemoved_(database.execAndGet("SELECT EXISTS (SELECT 1 FROM removed_trials)").getInt() != 0) {}

TrialId TrialWriter::add(const Trial& trial, const std::optional<Digest>& fingerprint) {
    auto listed = ListedTrial::of(trial);
    listed.id = 0;
    listed.addedAt = now_;
    const TrialId id = put(trial, listed, fingerprint);
    putSources(database_, id, trial.sources);
    return id;
}

TrialArrival TrialWriter::merge(const TracedTrial& traced) {
    const Digest& fingerprint = traced.marks.back();
    if (const auto id = idOf(traced)) {
        return {TrialArrival::Known, *id};
    }
    const auto grown = earlierPart(traced);
    if (!grown) {
        return !traced.evenIfRemoved && wasRemoved(traced)
                   ? TrialArrival{TrialArrival::Removed}
                   : TrialArrival{TrialArrival::Added, add(traced.trial, fingerprint)};
    }
    if (grown->sources.empty() && !traced.trial.sources.empty()) {
        grown->compilerFlags = traced.trial.compilerFlags;
        putSources(database_, grown->id, traced.trial.sources);
    }
    grown->gpu = grown->gpu ? grown->gpu : traced.trial.gpu;
    grown->chosenOperation =
        traced.trial.chosenOperation ? traced.trial.chosenOperation : grown->chosenOperation;
    grown->cases = traced.trial.cases;
    grown->observedAt = traced.trial.observedAt;
    grown->timer = traced.trial.timer;
    execute(database_, "DELETE FROM trials WHERE id = ?", grown->id);
    execute(database_, "DELETE FROM trial_contents WHERE trial = ?", grown->id);
    return {TrialArrival::Grown, put(*grown, ListedTrial::of(*grown), fingerprint)};
}

const TrialWriter::Blend& TrialWriter::blendOf(const TracedTrial& traced) {
    const auto [entry, isNew] = blends_.try_emplace(traced.blended.all);
    Blend& blend = entry->second;
    for (auto place = isNew && traced.blended.all ? traced.blended.all->size() : 0;
         place > 0 && !blend.stored; --place) {
        const Digest& mark = (*traced.blended.all)[place - 1];
        if (const auto id = withFingerprint(mark)) {
            blend.stored = {place - 1, *id};
        } else if (!blend.removed && isRemoved(mark)) {
            blend.removed = place - 1;
        }
    }
    return blend;
}

std::optional<TrialId> TrialWriter::idOf(const TracedTrial& traced) {
    if (const auto id = withFingerprint(traced.marks.back()); id || !traced.blended.all) {
        return id;
    }
    const auto& stored = blendOf(traced).stored;
    return stored && stored->first >= traced.blended.last ? std::optional(stored->second) : std::nullopt;
}

bool TrialWriter::isRemoved(const Digest& mark, const std::optional<std::string>& file) {
    if (!anyRemoved_) {
        return false;
    }
    bindValue(removed_, 1, mark);
    bindValue(removed_, 2, file);
    const bool found = removed_.executeStep();
    removed_.reset();
    return found;
}

bool TrialWriter::wasRemoved(const TracedTrial& traced) {
    return anyRemoved_ &&
           (std::ranges::any_of(traced.marks, [this](const Digest& mark) { return isRemoved(mark); }) ||
            (traced.blended.all && blendOf(traced).removed >= traced.blended.first));
}

bool TrialWriter::wasRemovedUnchanged(const TracedTrial& traced) {
    return isRemoved(traced.marks.back(), traced.trial.file) ||
           (traced.blended.all && isRemoved(traced.blended.all->back(), traced.trial.file));
}

bool TrialWriter::amend(TrialId id, const Trial& news) {
    if (!amend_) {
        amend_.emplace(
            database_,
            "UPDATE trials SET gpu = coalesce(gpu, ?2), chosen_operation = coalesce(?3, chosen_operation) "
            "WHERE id = ?1 AND (gpu IS NOT coalesce(gpu, ?2) OR chosen_operation IS NOT coalesce(?3, "
            "chosen_operation))");
    }
    bindValue(*amend_, 1, id);
    bindValue(*amend_, 2, news.gpu);
    bindValue(*amend_, 3, news.chosenOperation);
    bool changed = amend_->exec() > 0;
    amend_->reset();
    if (!news.sources.empty() && loadSources(database_, id).empty()) {
        replaceSource(id, {news.sources, news.compilerFlags});
        changed = true;
    }
    if (changed) {
        noteChange(id);
    }
    return changed;
}

void TrialWriter::replaceSource(TrialId id, const KernelSource& source) {
    execute(database_, dropUnsharedSourcesSql, id);
    execute(database_, "DELETE FROM trial_sources WHERE trial = ?", id);
    putSources(database_, id, source.files);
    if (!source.compilerFlags.empty()) {
        execute(database_, "UPDATE trials SET compiler_flags = ? WHERE id = ?",
                packTexts(source.compilerFlags), id);
    }
}

void TrialWriter::noteChange(TrialId id) {
    for (auto* statement : {&dropChange_, &putChange_}) {
        bindValue(*statement, 1, id);
        statement->exec();
        statement->reset();
    }
}

TrialId TrialWriter::put(const Trial& trial, const ListedTrial& listed,
                         const std::optional<Digest>& fingerprint) {
    const std::array texts{packDetails(trial.libraries), packDetails(trial.details),
                           packTexts(trial.compilerFlags)};
    ColumnBinder bind{putTrial_};
    bind("id", listed.id != 0 ? std::optional(listed.id) : std::nullopt);
    Table<TrialHead>::columns(listed, bind);
    bindBytes(putTrial_, ++bind.index, listed.parameters.bytes());
    bindBytes(putTrial_, ++bind.index, packTimes(listed));
    bind("fingerprint", fingerprint);
    bind("harness_version", trial.harnessVersion);
    for (const auto& text : texts) {
        bind("", text);
    }
    putTrial_.exec();
    putTrial_.reset();
    const TrialId id = database_.getLastInsertRowid();

    bindValue(putCases_, 1, id);
    bindBytes(putCases_, 2, packCases(trial.cases));
    putCases_.exec();
    putCases_.reset();
    noteChange(id);
    return id;
}

std::optional<TrialId> TrialWriter::withFingerprint(const Digest& fingerprint) {
    bindValue(byFingerprint_, 1, fingerprint);
    const auto id = byFingerprint_.executeStep()
                        ? std::optional<TrialId>(byFingerprint_.getColumn(0).getInt64())
                        : std::nullopt;
    byFingerprint_.reset();
    return id;
}

std::shared_ptr<Trial> TrialWriter::earlierPart(const TracedTrial& traced) {
    const auto file = traced.trial.file.value_or("");
    if (!lastFile_ || lastFile_->first != file) {
        bindValue(byFile_, 1, file);
        lastFile_.emplace(file, byFile_.executeStep());
        byFile_.reset();
    }
    for (auto mark = traced.marks.rbegin(); lastFile_->second && mark != traced.marks.rend(); ++mark) {
        const auto id = withFingerprint(*mark);
        if (auto earlier = id ? loadTrial(database_, *id) : nullptr; earlier && earlier->file == file) {
            return earlier;
        }
    }
    // An older library's trial of the first traces, among which were copies.
    const auto stored =
        traced.blended.all && traced.blended.first == 0 ? blendOf(traced).stored : std::nullopt;
    auto earlier = stored ? loadTrial(database_, stored->second) : nullptr;
    return earlier && earlier->file == file ? earlier : nullptr;
}

void addNoiseToTimes(SQLite::Database& database) {
    SQLite::Statement select(
        database,
        "SELECT trial, cases, (SELECT parameters FROM trials WHERE id = trial) FROM trial_contents");
    SQLite::Statement update(database, "UPDATE trials SET times = ? WHERE id = ?");
    while (select.executeStep()) {
        Trial trial;
        try {
            trial.cases =
                unpackCases(textOf(select.getColumn(1)), PackedParameters(textOf(select.getColumn(2))));
        } catch (const SQLite::Exception&) {
            continue; // One damaged trial must not lock the user out of the rest.
        }
        bindBytes(update, 1, packTimes(ListedTrial::of(trial)));
        bindValue(update, 2, select.getColumn(0).getInt64());
        update.exec();
        update.reset();
    }
}

void packCaseRows(SQLite::Database& database) {
    SQLite::Statement trials(database, "SELECT DISTINCT trial FROM trial_cases ORDER BY trial");
    SQLite::Statement cases(database,
                            "SELECT uuid, axes, status, latency_ns, samples_ns, output_not_finite, log, "
                            "throttling, max_absolute_error, max_relative_error, reference_ns, sm_clock_mhz "
                            "FROM trial_cases WHERE trial = ? ORDER BY rowid");
    SQLite::Statement update(database, "UPDATE trials SET parameters = ?, times = ? WHERE id = ?");
    SQLite::Statement insert(database, "INSERT INTO trial_contents VALUES (?, ?)");
    while (trials.executeStep()) {
        const TrialId id = trials.getColumn(0).getInt64();
        Trial trial;
        for (bindValue(cases, 1, id); cases.executeStep();) {
            TrialCase& item = trial.cases.emplace_back();
            Axes axes;
            std::array<std::optional<double>, 4> values;
            readRow(cases, item.uuid, axes, item.status, item.medianNs, item.samplesNs, item.outputNotFinite,
                    item.log, item.throttling, values[0], values[1], values[2], values[3]);
            item.parameters = parametersOf(axes);
            item.set(quantities::maxAbsoluteError, values[0]);
            item.set(quantities::maxRelativeError, values[1]);
            item.set(quantities::referenceTime, values[2]);
            item.set(quantities::smClock, values[3]);
        }
        const auto listed = ListedTrial::of(trial);
        bindBytes(update, 1, listed.parameters.bytes());
        bindBytes(update, 2, packTimes(listed));
        bindValue(update, 3, id);
        bindValue(insert, 1, id);
        bindBytes(insert, 2, packCases(trial.cases));
        for (auto* statement : {&update, &insert}) {
            statement->exec();
            statement->reset();
        }
        cases.reset();
    }
}

} // namespace ks
