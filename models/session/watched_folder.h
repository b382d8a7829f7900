#pragma once

#include "models/formats/growing_file.h"

#include <deque>
#include <map>

namespace ks {

/// What some files of a watched folder have brought.
struct FolderNews {
    std::vector<TracedTrial> trials;
    std::vector<std::size_t> origins; ///< For each trial, the place of its file's report.
    std::vector<ReadReport> reports;
};

/// Finds the traces that appear in a folder. It is for one thread at a time, and never the window's.
class WatchedFolder {
public:
    WatchedFolder(std::filesystem::path folder, std::filesystem::path library)
        : folder_(std::move(folder)), library_(std::move(library)) {}

    /// Queues the files that have changed, and then stood still since the last look. Returns false if the
    /// folder is missing.
    bool look();
    bool hasQueue() const { return !queue_.empty(); }
    /// Reads whole files off the queue, the oldest first, until they have brought so many trials.
    FolderNews read(std::size_t enoughTrials, const std::stop_token& stop,
                    const std::vector<KnownTable>& tables = {});
    /// For when news was lost: the next change of a file gives all its trials again.
    void forgetProgress();

private:
    struct File {
        std::uintmax_t size = 0;
        std::filesystem::file_time_type modified;
        bool queued = false;
        GrowingFile content;
    };

    std::filesystem::path folder_;
    std::filesystem::path library_;
    std::map<std::string, File> files_;
    std::deque<Input> queue_;
};

} // namespace ks
