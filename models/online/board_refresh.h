#pragma once

#include "models/library/library.h"
#include "models/online/board_download.h"

namespace ks {

struct FullRefresh {
    ImportReport report;
    std::int64_t refreshed = 0;
    std::int64_t recent = 0; ///< Passed over, as they were refreshed lately.
    std::int64_t left = 0;   ///< When it was cancelled, or had to stop.

    /// "Refreshed 12 problems · 223 left: …"
    std::string summary() const;
};

/// How long a problem counts as refreshed, so that a refresh of all that was cut short goes on where it
/// stopped.
inline constexpr std::chrono::hours refreshLasts{24};

/// Fetches every problem of the leaderboard that was not refreshed within `lasts`, and imports each as it
/// comes, so that a stop loses nothing. It ends at the first failure that is not one problem's own. Blocks,
/// as fetch() does.
FullRefresh refreshAll(const std::filesystem::path& library, const BoardServer& server,
                       std::chrono::hours lasts, const Monitor& monitor);

} // namespace ks
