#pragma once

#include "models/base/digest.h"
#include "models/base/problem.h"
#include "models/base/table_layout.h"
#include "models/base/time.h"
#include "models/hardware/own_formulas.h"
#include "models/hardware/peaks.h"

#include <map>
#include <memory>
#include <vector>

// What the user has written into a library. None of it changes a rank or an evidence level.
namespace ks {

enum class NoteKind { Reproduced, CouldNotReproduce, Environment, Regression };

inline constexpr std::array<std::string_view, 4> noteKindNames{"reproduced", "could_not_reproduce",
                                                               "environment_note", "regression"};

constexpr std::string_view nameOf(NoteKind kind) {
    return noteKindNames[static_cast<std::size_t>(kind)];
}

/// "Could not reproduce"
std::string titleOf(NoteKind kind);

inline constexpr std::size_t maxNoteLength = 20'000;

struct Note {
    std::string id; ///< Hex digits, the same in every library. Empty until it is saved.
    Digest run;
    NoteKind kind = NoteKind::Reproduced;
    std::string text;
    std::optional<std::int64_t> measuredNs;
    std::optional<std::string> link;
    std::optional<std::string> author;
    Instant createdAt;
    Instant updatedAt;
    /// A mark for each wording that it has had, so that an import can tell an edit from a rival edit.
    std::vector<std::string> versions;

    std::string brief() const { return id.substr(0, 8); }
    std::string versionMark() const;
    /// Why it can't be kept.
    std::optional<std::string> fault() const;
    friend bool operator==(const Note&, const Note&) = default;
};

/// What became of a note that a file brought.
enum class NoteArrival {
    Known,
    Added,
    Edited,
    Rival, ///< It was edited here too, so it was added beside ours.
};

/// A time as people type it, `104.2 us`, in whole nanoseconds; or what is wrong with it.
Result<std::int64_t, std::string> parseMeasuredTime(std::string_view text);

struct SavedSearch {
    std::string name;
    std::string query;

    friend bool operator==(const SavedSearch&, const SavedSearch&) = default;
};

/// Settings that the window and the command line share.
enum class Setting { Me, CatalogAddress, LeaderboardAddress, WatchedFolder, SiteAddress };

inline constexpr std::array<std::string_view, 5> settingNames{"me", "catalog-address", "leaderboard-address",
                                                              "watched-folder", "site-address"};

constexpr std::string_view nameOf(Setting setting) {
    return settingNames[static_cast<std::size_t>(setting)];
}

struct Notebook {
    std::vector<Note> notes;           ///< Oldest first.
    std::vector<SavedSearch> searches; ///< By name.
    std::map<Setting, std::string> settings;
    std::vector<KnownTable> tables;
    std::vector<GpuPeaks> gpus;
    std::vector<OwnFormulas> formulas;

    std::vector<Note> notesOn(const Digest& run) const;
    /// The one note whose id starts so, or a message.
    Result<Note, std::string> findNote(std::string_view id) const;
    /// As set, or else its default.
    std::optional<std::string> setting(Setting which) const;
    friend bool operator==(const Notebook&, const Notebook&) = default;
};

using NotebookPtr = std::shared_ptr<const Notebook>;

} // namespace ks
