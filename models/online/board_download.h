#pragma once

#include "models/base/field.h"
#include "models/base/json_parser.h"
#include "models/catalog/snapshot.h"
#include "models/online/fetch.h"

#include <set>

namespace ks {

/// Where and how the leaderboard is asked.
struct BoardServer {
    std::string address; ///< Of its API.
    std::chrono::milliseconds patience = FetchLimits().patience;
    std::chrono::milliseconds spacing =
        std::chrono::milliseconds(400); ///< Between a reply and the next request.
};

/// A problem to fetch.
struct WantedBoard {
    std::string problem;
    std::optional<std::int64_t> kernelId; ///< If it is known, the list of problems is not fetched for it.
    std::set<std::string> stacks;         ///< Whose rankings to fetch, beside those of its newest entries.

    /// With what the library knows of it: its id, and the stacks of its groups.
    static WantedBoard in(const Snapshot& snapshot, const std::string& problem);
};

struct BoardDownload {
    Input input; ///< The replies, to be imported as one file.
    /// Warnings say what the leaderboard would not give. An error ended the download, and what came before it
    /// is good.
    std::vector<Problem> problems;
};

struct BoardFailure {
    Problem problem;
    bool lasting = false; ///< It concerns this problem alone, and asking again would not help.
};

/// Asks the leaderboard, one request at a time. It blocks, as fetch() does, and throws Cancelled on a stop.
class BoardClient {
public:
    BoardClient(BoardServer server, std::stop_token stop);

    /// The leaderboard's problems, in its order. The list is fetched once.
    Result<std::vector<std::string>, BoardFailure> problems();
    /// A problem's definition and bounds, its newest entries and its official rankings.
    Result<BoardDownload, BoardFailure> download(WantedBoard wanted);

private:
    struct Listed {
        std::string name;
        std::int64_t id = 0;
        std::optional<std::int64_t> submissions;
    };
    struct Refused {
        std::string message;
        std::optional<int> httpStatus;
        bool otherShape = false;
    };

    Result<Field, Refused> get(const std::string& path, const char* list);
    BoardFailure failure(const Refused& refused) const;
    Result<Listed, BoardFailure> findListed(const std::string& problem);
    bool fetchEntries(WantedBoard& wanted, BoardDownload& download);
    bool fetchRanking(const WantedBoard& wanted, const std::string& gpu, const std::string& stack,
                      BoardDownload& download);
    void addCount(const std::string& problem);

    BoardServer server_;
    std::stop_token stop_;
    std::optional<std::vector<Listed>> listed_;
    bool rankingsRefused_ = false; ///< They need a sign-in, so none is asked for again.
    std::string address_;          ///< Of the last request.
    std::string body_;
    std::string replies_;
    JsonParser parser_;
    Findings findings_;
};

} // namespace ks
