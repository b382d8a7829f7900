#pragma once

#include "models/catalog/changes.h"
#include "models/search/filter.h"

namespace ks {

/// What a query selects from a snapshot. It never changes a rank.
struct Matches {
    std::string query;
    std::vector<const Run*> runs;     ///< Group by group, in rank order.
    std::vector<const Group*> groups; ///< Those with a selected run, in the snapshot's order.
    std::vector<bool> selected;       ///< By Snapshot::indexOf().
    bool filtered = false;            ///< The query has a term. Without one it selects everything.
};

Result<Matches, QueryError> search(std::string_view query, const SearchScope& scope);

/// The notes on the selected runs. With no filter, also those whose runs the library lacks.
std::vector<Note> selectedNotes(const Matches& matches, const SearchScope& scope);
/// The changes that involve a selected run, as the one that came or the one that was displaced.
std::vector<LibraryChange> selectedChanges(const Snapshot& before, const Matches& matches,
                                           const SearchScope& scope, RankBy basis);

} // namespace ks
