// A zip or tar of results. Its files are read as those of a folder, and never written to disk.
#include "models/base/text.h"
#include "models/formats/decompression.h"
#include "models/formats/problem_folder.h"
#include "models/formats/registry.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <clocale>

namespace ks {
namespace {

/// An archive, as the bytes of one file after another.
class Archive {
public:
    explicit Archive(std::unique_ptr<ByteSource> packed) : packed_(std::move(packed)) {
        archive_read_support_format_zip_streamable(handle_.get());
        archive_read_support_format_tar(handle_.get());
        archive_read_support_format_raw(handle_.get());
        archive_read_support_format_empty(handle_.get());
        archive_read_support_filter_xz(handle_.get());
        archive_read_support_filter_bzip2(handle_.get());
        check(archive_read_open(handle_.get(), this, nullptr, supply, nullptr));
    }

    /// The path of the next plain file. Links are passed over.
    std::optional<std::string> nextFile() {
        archive_entry* entry = nullptr;
        while (check(nextHeader(&entry)) != ARCHIVE_EOF) {
            if (archive_entry_is_encrypted(entry) != 0) {
                throw UnreadableInput("the archive is encrypted. Unpack it, and import the folder");
            }
            if (archive_entry_filetype(entry) == AE_IFREG && archive_entry_hardlink(entry) == nullptr) {
                const char* path = archive_entry_pathname(entry);
                ++files_;
                return path != nullptr ? path : fmt::format("file {}", files_);
            }
        }
        // A gzip's checksum comes after the tar's end.
        while (!packed_->read().empty()) {
        }
        return std::nullopt;
    }

    /// After nextFile(): it is no archive, but one file packed with xz or bzip2.
    bool isOneFile() const { return archive_format(handle_.get()) == ARCHIVE_FORMAT_RAW; }

    /// The next bytes of that file.
    std::string_view read() {
        const auto count = archive_read_data(handle_.get(), buffer_.data(), buffer_.size());
        if (count < 0) {
            fail(); // A wrong checksum is a mere warning to libarchive.
        }
        written_ += static_cast<std::size_t>(count);
        checkUnpackedSize(static_cast<std::size_t>(archive_filter_bytes(handle_.get(), -1)), written_);
        return {buffer_.data(), static_cast<std::size_t>(count)};
    }

private:
    static la_ssize_t supply(archive* /*handle*/, void* self, const void** bytes) {
        auto& that = *static_cast<Archive*>(self);
        try {
            const auto chunk = that.packed_->read();
            *bytes = chunk.data();
            return std::ssize(chunk);
        } catch (...) {
            that.failure_ = std::current_exception(); // It must not pass through C.
            return ARCHIVE_FATAL;
        }
    }

    /// libarchive gives names in the thread's encoding, and drops those that it can't spell there.
    int nextHeader(archive_entry** entry) {
        static auto* const utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
        auto* const usual = uselocale(utf8);
        const int result = archive_read_next_header(handle_.get(), entry);
        uselocale(usual);
        return result;
    }

    int check(int result) const {
        if (result < ARCHIVE_WARN || result == ARCHIVE_RETRY) {
            fail();
        }
        return result;
    }

    [[noreturn]] void fail() const {
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        const char* cause = archive_error_string(handle_.get());
        throwDamagedArchive(trimmed(cause != nullptr ? cause : "it ends early"));
    }

    std::unique_ptr<ByteSource> packed_;
    std::unique_ptr<archive, decltype(&archive_read_free)> handle_{archive_read_new(), archive_read_free};
    std::exception_ptr failure_;
    std::vector<char> buffer_ = std::vector<char>(mebibyte / 16);
    std::size_t written_ = 0;
    std::int64_t files_ = 0;
};

class ArchivedFile : public ByteSource {
public:
    explicit ArchivedFile(Archive& archive) : archive_(archive) {}

private:
    std::string_view produce() override { return archive_.read(); }

    Archive& archive_;
};

bool isArchive(std::string_view firstBytes) {
    constexpr std::size_t tarMarkAt = 257;
    const auto standsAt = [&](std::size_t at, std::string_view mark) {
        return firstBytes.substr(std::min(at, firstBytes.size())).starts_with(mark);
    };
    return standsAt(0, "PK\x03\x04") || standsAt(tarMarkAt, {"ustar\0", 6}) ||
           standsAt(tarMarkAt, {"ustar  \0", 8}) ||
           standsAt(0, "\xFD"
                       "7zXZ") ||
           (standsAt(0, "BZh") && standsAt(4, "1AY&SY"));
}

bool readArchive(std::unique_ptr<ByteSource> bytes, Reading& reading) {
    // Archives inside it are skipped, as one can hold itself.
    std::vector<const Format*> formats(reading.formats.begin(), reading.formats.end());
    std::erase(formats, &archiveFormat);
    const auto named = lowered(reading.input.format.value_or("")) == archiveFormat.name
                           ? std::nullopt
                           : reading.input.format;
    const auto location = reading.input.location();

    std::optional<Archive> archive;
    ProblemHalves halves;
    bool foundAny = false;
    const auto nextFile = [&]() -> std::optional<std::string> {
        try {
            return (archive ? *archive : archive.emplace(std::move(bytes))).nextFile();
        } catch (const UnreadableInput&) {
            // Among a folder's files, one that has shown nothing of ours is none of our business.
            if (foundAny || !reading.input.discovered) {
                throw;
            }
            return std::nullopt;
        }
    };
    while (const auto path = nextFile()) {
        const bool alone = archive->isOneFile();
        const Input& outer = reading.input;
        Input file = outer.part(alone ? location : location + '/' + *path, std::string());
        file.discovered = !alone || outer.discovered;
        file.format = alone ? outer.format : named;
        ProblemLog log(alone ? reading.input.name : file.name, reading.log.unknownFields());
        Reading inner{.input = file,
                      .sink = reading.sink,
                      .log = log,
                      .stop = reading.stop,
                      .formats = formats,
                      .halves = &halves};
        try {
            const bool found = readBytes(std::make_unique<ArchivedFile>(*archive), inner);
            reading.skipped += found ? inner.skipped : 1;
            reading.tables.absorb(std::move(inner.tables));
            if (found) {
                reading.log.absorb(log);
                foundAny = true;
            }
        } catch (const UnreadableInput& error) {
            throw UnreadableInput((alone ? "" : *path + ": ") + error.what());
        }
    }
    return foundAny;
}

} // namespace

const Format archiveFormat{"archive", "zip and tar archives",
                           "A zip or tar, whose files are read as those of a folder",
                           BinaryFormat{isArchive, readArchive, true}};

} // namespace ks
