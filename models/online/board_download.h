#pragma once

#include "models/online/fetch.h"

namespace ks {

struct BoardRequest {
    std::string address; ///< Of the leaderboard's API.
    std::string problem;
    std::optional<std::int64_t> kernelId; ///< If it is known, the list of problems is not fetched.
    std::chrono::milliseconds patience = FetchLimits().patience;
    std::chrono::milliseconds spacing =
        std::chrono::milliseconds(400); ///< Between a reply and the next request.
};

struct BoardDownload {
    bool cancelled = false;
    Input input;                         ///< The replies, to be imported as one file.
    std::optional<Problem> interruption; ///< What ended the entries early. The pages before it are good.
};

/// Fetches one problem and all its entries. Blocks, as fetch() does.
Result<BoardDownload> downloadBoard(const BoardRequest& request, const Monitor& monitor = {});

} // namespace ks
