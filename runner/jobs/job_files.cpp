#include "runner/jobs/job_files.h"

#include "models/base/text.h"

#include <algorithm>

namespace ks::runner {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t maxJobFiles = 1000;

/// Whether it is the job's folder, or one that the way to it has passed through.
bool leadsBack(const fs::path& link, const fs::path& folder) {
    std::error_code unreadable;
    for (auto above = link.parent_path(); !fs::equivalent(above, link, unreadable);
         above = above.parent_path()) {
        if (above == folder || !above.has_relative_path()) {
            return false;
        }
    }
    return true;
}

} // namespace

Result<FolderContents> contentsOf(const fs::path& folder) {
    FolderContents contents;
    std::size_t bytes = 0;
    std::error_code error;
    for (fs::recursive_directory_iterator
             entry(folder, fs::directory_options::follow_directory_symlink, error),
         end;
         !error && entry != end; entry.increment(error)) {
        const auto name = entry->path().filename().string();
        const auto path = entry->path().lexically_relative(folder).string();
        std::error_code unreadable;
        if (name.starts_with('.') || name == "build") {
            entry.disable_recursion_pending();
        } else if (entry->is_symlink(unreadable) &&
                   (!entry->exists(unreadable) || leadsBack(*entry, folder))) {
            entry.disable_recursion_pending();
            contents.leftBehind.push_back("The link " + excerpt(path) + " stays behind, as it leads " +
                                          (entry->exists(unreadable) ? "in a circle." : "nowhere."));
        } else if (entry->is_regular_file(unreadable)) {
            auto content = readBytes(entry->path());
            if (!content) {
                return content.error();
            }
            bytes += content->size();
            contents.files.push_back({path, std::move(*content)});
        }
        if (bytes > maxJobBytes || contents.files.size() > maxJobFiles) {
            return Problem{.file = folder,
                           .message =
                               "holds more than 1,000 files or 64 MiB, with what its links lead to, and all "
                               "of it would travel with the job. Keep libraries elsewhere, and name them in "
                               "nvccFlags"};
        }
    }
    if (error) {
        return Problem{.file = folder, .message = "can't be read: " + error.message()};
    }
    std::ranges::sort(contents.files, {}, &JobFile::path);
    return contents;
}

} // namespace ks::runner
