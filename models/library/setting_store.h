#pragma once

#include "models/library/library.h"
#include "models/notes/notebook.h"

namespace ks {

class Connection;

/// The settings and saved searches that the window and the command line share. Library::notebook() reads
/// them.
class SettingStore {
public:
    explicit SettingStore(Connection& database) : database_(&database) {}

    /// Empty unless it is set.
    Result<std::optional<std::string>> find(Setting setting) const;
    /// With no value, back to its default.
    Result<Done> change(Setting setting, const std::optional<std::string>& value);
    Result<Done> saveSearch(const SavedSearch& search);
    Result<Done> deleteSearch(const std::string& name);
    /// In place of what was known of its heading.
    Result<Done> remember(const KnownTable& table);
    /// In place of the user's earlier peaks for that GPU.
    Result<Done> remember(const GpuPeaks& peaks);
    Result<Done> forgetPeaks(const std::string& gpu);
    /// Likewise for that operation. Empty ones take the user's word back.
    Result<Done> remember(const OwnFormulas& formulas);

private:
    Connection* database_;
};

} // namespace ks
