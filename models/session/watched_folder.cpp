#include "models/session/watched_folder.h"

#include "models/formats/solution_file.h"
#include "models/library/library.h"

#include <algorithm>

namespace ks {

bool WatchedFolder::look() {
    auto earlier = std::exchange(files_, {});
    queue_.clear();
    std::error_code error;
    if (!std::filesystem::is_directory(folder_, error)) {
        return false;
    }
    std::vector<Problem> unlisted;
    for (auto& input : expandFolders(std::array{Input::file(folder_)}, unlisted)) {
        const auto size = std::filesystem::file_size(input.name, error);
        const auto modified = std::filesystem::last_write_time(input.name, error);
        const auto before = earlier.find(input.name);
        File& file = files_[input.name] = before != earlier.end() ? std::move(before->second) : File();
        const bool stoodStill = before != earlier.end() && file.size == size && file.modified == modified;
        file.size = size;
        file.modified = modified;
        // Closing the library's own file would drop SQLite's locks on it.
        if (!std::exchange(file.queued, stoodStill) && stoodStill && !isPartOfLibrary(input.name, library_)) {
            queue_.push_back(std::move(input));
        }
    }
    std::ranges::stable_sort(queue_, {}, [&](const Input& input) { return files_.at(input.name).modified; });
    return true;
}

FolderNews WatchedFolder::read(std::size_t enoughTrials, const std::stop_token& stop,
                               const std::vector<KnownTable>& tables) {
    const auto knownTables = std::make_shared<const std::vector<KnownTable>>(tables);
    FolderNews all;
    for (; !queue_.empty() && all.trials.size() < enoughTrials && !stop.stop_requested();
         queue_.pop_front()) {
        queue_.front().knownTables = knownTables;
        queue_.front().mayAsk = true;
        auto news = files_.at(queue_.front().name).content.read(queue_.front(), stop);
        std::ranges::move(news.trials, std::back_inserter(all.trials));
        all.origins.resize(all.trials.size(), all.reports.size());
        all.reports.push_back(std::move(news.report));
    }
    keepEachSolutionOnce(all.trials);
    return all;
}

void WatchedFolder::forgetProgress() {
    for (auto& [name, file] : files_) {
        file.content = GrowingFile();
    }
}

} // namespace ks
