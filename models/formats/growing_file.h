#pragma once

#include "models/formats/read_records.h"
#include "models/trials/trial.h"

#include <map>
#include <unordered_map>
#include <unordered_set>

namespace ks {

struct FileNews {
    std::vector<TracedTrial> trials;
    ReadReport report;
    std::uintmax_t bytesRead = 0;
};

/// Follows a file that a harness appends traces to. It remembers where each trial's lines are, so that new
/// lines cost only the reading of themselves and of the trials that they add to.
class GrowingFile {
public:
    /// The trials that have come or grown since the last call, each whole. A file that was replaced, or isn't
    /// plain lines of UTF-8, gives all its trials again.
    FileNews read(const Input& file, const std::stop_token& stop);

private:
    struct Bytes {
        std::uintmax_t from = 0;
        std::uintmax_t lastRerun = 0; ///< The start of the latest trial that is known to have split off.
        std::uintmax_t to = 0;
    };

    std::optional<FileNews> readEnd(const Input& file, const std::stop_token& stop);
    /// Ranges, by their starts, that hold the earlier traces which new ones of these keys may join.
    std::map<std::uintmax_t, std::uintmax_t> bytesToReadAgain(const std::unordered_set<Digest>& keys) const;
    /// Notes where the trials stand, which were read from byte `resume_` and line `resumeLine_` on.
    void remember(const std::filesystem::path& path, std::span<const TracedTrial> trials);

    std::unordered_map<Digest, Bytes> places_; ///< Of each key's traces. Empty if the file can't be followed.
    std::uintmax_t resume_ = 0; ///< Where the last trace starts, as the file may have ended inside the next.
    std::int64_t resumeLine_ = 1;
    std::uintmax_t size_ = 0;
    Digest ends_; ///< Of the first and last bytes up to that size.
};

} // namespace ks
