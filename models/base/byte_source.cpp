#include "models/base/byte_source.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace ks {
namespace {

constexpr std::size_t chunkBytes = std::size_t{32} * 1024;

[[noreturn]] void throwSystemError() {
    throw UnreadableInput("cannot read this file: " + std::generic_category().message(errno));
}

void report(const Monitor& monitor, std::size_t done, std::size_t total) {
    if (monitor.stop.stop_requested()) {
        throw Cancelled();
    }
    if (monitor.progress && total > 0) {
        monitor.progress(static_cast<double>(done) / static_cast<double>(total));
    }
}

class FileSource : public ByteSource {
public:
    /// Takes over `descriptor`.
    FileSource(int descriptor, const Monitor& monitor) : descriptor_(descriptor), monitor_(monitor) {
        struct stat status {};
        if (descriptor < 0) {
            throwSystemError();
        }
        if (fstat(descriptor, &status) == 0) {
            size_ = static_cast<std::size_t>(status.st_size);
            isFile_ = S_ISREG(status.st_mode);
        }
    }
    FileSource(const FileSource&) = delete;
    FileSource& operator=(const FileSource&) = delete;
    ~FileSource() override { close(descriptor_); }

    bool mayStall() const override { return !isFile_; }

private:
    std::string_view produce() override {
        // A pipe can stay silent for long, and a stop must still get through.
        pollfd input{descriptor_, POLLIN};
        do {
            report(monitor_, done_, size_);
        } while (poll(&input, 1, 100) == 0);
        ssize_t count = 0;
        while ((count = ::read(descriptor_, buffer_.data(), buffer_.size())) < 0) {
            if (errno != EINTR) {
                throwSystemError();
            }
        }
        done_ += static_cast<std::size_t>(count);
        return {buffer_.data(), static_cast<std::size_t>(count)};
    }

    int descriptor_;
    const Monitor& monitor_;
    bool isFile_ = false;
    std::size_t size_ = 0;
    std::size_t done_ = 0;
    std::vector<char> buffer_ = std::vector<char>(chunkBytes);
};

class MemorySource : public ByteSource {
public:
    MemorySource(std::string_view bytes, const Monitor& monitor) : bytes_(bytes), monitor_(monitor) {}

private:
    std::string_view produce() override {
        report(monitor_, done_, bytes_.size());
        const auto chunk = bytes_.substr(done_, chunkBytes);
        done_ += chunk.size();
        return chunk;
    }

    std::string_view bytes_;
    const Monitor& monitor_;
    std::size_t done_ = 0;
};

} // namespace

std::string_view ByteSource::read() {
    if (peeked_.empty()) {
        return produce();
    }
    handedOut_ = std::exchange(peeked_, {});
    return handedOut_;
}

std::string_view ByteSource::peek(std::size_t count) {
    while (peeked_.size() < count) {
        const auto chunk = produce();
        if (chunk.empty()) {
            break;
        }
        peeked_ += chunk;
    }
    return peeked_;
}

std::unique_ptr<ByteSource> openBytes(const Input& input, const Monitor& monitor) {
    if (const auto* text = std::get_if<std::string>(&input.content)) {
        return std::make_unique<MemorySource>(*text, monitor);
    }
    const auto* path = std::get_if<std::filesystem::path>(&input.content);
    return std::make_unique<FileSource>(
        path != nullptr ? open(path->c_str(), O_RDONLY | O_CLOEXEC) : dup(STDIN_FILENO), monitor);
}

} // namespace ks
