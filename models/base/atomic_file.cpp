#include "models/base/atomic_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <random>

namespace ks {
namespace {

namespace fs = std::filesystem;

Problem failure(const fs::path& path, int error) {
    return {.file = path.string(),
            .message =
                fmt::format("it could not be written ({}), and nothing was changed. Choose another place",
                            std::generic_category().message(error))};
}

/// Opens, writes and flushes to the disk. Returns errno, or 0.
int writeThrough(const fs::path& path, int flags, std::string_view content = {}) {
    const int file = open(path.c_str(), flags | O_CLOEXEC, 0666);
    if (file < 0) {
        return errno;
    }
    int error = 0;
    while (!content.empty() && error == 0) {
        const auto written = write(file, content.data(), content.size());
        error = written < 0 && errno != EINTR ? errno : 0;
        content.remove_prefix(written > 0 ? static_cast<std::size_t>(written) : 0);
    }
    // Pipes and terminals can't be flushed.
    if (error == 0 && fsync(file) != 0 && errno != EINVAL && errno != EROFS) {
        error = errno;
    }
    return close(file) != 0 && error == 0 ? errno : error;
}

bool isDatabase(const fs::path& path) {
    constexpr std::string_view mark = "SQLite format 3";
    std::string start(mark.size(), ' ');
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    return start == mark;
}

} // namespace

Result<Done> writeAtomically(const fs::path& path, std::string_view content) {
    const auto fill = [&](const fs::path& file) -> Result<Done> {
        if (const int error = writeThrough(file, O_WRONLY, content)) {
            return failure(path, error);
        }
        return Done();
    };
    // A device or a pipe is written to, never replaced.
    std::error_code unknown;
    if (fs::is_other(path, unknown)) {
        return fill(path);
    }
    if (isDatabase(path)) {
        return Problem{
            .file = path.string(),
            .message = "this is a database, perhaps a library, and was not overwritten. Choose another file"};
    }
    return replaceAtomically(path, fill);
}

Result<Done> replaceAtomically(const fs::path& path,
                               const std::function<Result<Done>(const fs::path&)>& fill) {
    std::error_code error;
    const auto target = fs::weakly_canonical(fs::absolute(path, error), error); // A link stays a link.
    if (error) {
        return failure(path, error.value());
    }
    const auto old = fs::status(target, error);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        return failure(path, fs::is_directory(old) ? EISDIR : EINVAL);
    }
    if (fs::exists(old) && access(target.c_str(), W_OK) != 0) {
        return failure(path, errno);
    }
    const auto draft = target.parent_path() / fmt::format(".kernelscope-{:08x}.part", std::random_device()());
    if (const int refused = writeThrough(draft, O_WRONLY | O_CREAT | O_EXCL)) {
        return failure(path, refused);
    }
    if (fs::exists(old)) {
        fs::permissions(draft, old.permissions(), error);
    }
    auto filled = fill(draft);
    if (filled) {
        const int unflushed = writeThrough(draft, O_RDONLY);
        if (unflushed == 0 && rename(draft.c_str(), target.c_str()) == 0) {
            writeThrough(target.parent_path(), O_RDONLY);
            return filled;
        }
        filled = failure(path, unflushed != 0 ? unflushed : errno);
    }
    fs::remove(draft, error);
    return filled;
}

} // namespace ks
