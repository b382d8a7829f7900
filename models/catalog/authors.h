#pragma once

#include "models/base/problem.h"
#include "models/catalog/snapshot.h"
#include "models/notes/notebook.h"

namespace ks {

/// One person or team, who may have a project with each source.
struct Entrant {
    std::vector<const Author*> authors;

    bool empty() const { return authors.empty(); }
    bool includes(const Author* author) const;
    std::string name() const;
    /// As the setting `me` keeps it.
    std::optional<std::string> settingValue() const;
};

/// What names an author from one snapshot to the next: the project, else the name.
const std::string& keyOf(const Author& author);

/// The author with that project or name. Of namesakes, it means the one who has a run in `preferred`.
Result<const Author*, std::string> findAuthor(const Snapshot& snapshot, std::string_view name,
                                              std::span<const Run* const> preferred = {});

/// The authors that the user has called "me".
Entrant findMe(const Snapshot& snapshot, const Notebook& notebook);

} // namespace ks
