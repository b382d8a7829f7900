#include "models/formats/decompression.h"

#include "models/base/side_thread.h"

#include <fmt/format.h>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

namespace ks {
namespace {

class Unpacker : public ByteSource {
public:
    explicit Unpacker(std::unique_ptr<ByteSource> packed) : packed_(std::move(packed)) {}

protected:
    struct Step {
        std::size_t taken = 0;
        std::size_t written = 0;
        bool frameEnded = false;
    };

private:
    virtual Step unpack(std::string_view input, std::span<char> output) = 0;

    std::string_view produce() override {
        while (true) {
            if (input_.empty()) {
                input_ = packed_->read();
            }
            if (input_.empty() && frameEnded_) {
                return {};
            }
            const Step step = unpack(input_, output_);
            if (input_.empty() && step.written == 0 && !step.frameEnded) {
                throwDamagedArchive("it ends early");
            }
            input_.remove_prefix(step.taken);
            frameEnded_ = step.frameEnded;
            taken_ += step.taken;
            written_ += step.written;
            checkUnpackedSize(taken_, written_);
            if (step.written > 0) {
                return {output_.data(), step.written};
            }
        }
    }

    std::unique_ptr<ByteSource> packed_;
    std::string_view input_;
    std::vector<char> output_ = std::vector<char>(mebibyte / 8);
    std::size_t taken_ = 0;
    std::size_t written_ = 0;
    bool frameEnded_ = false;
};

class ZstdUnpacker : public Unpacker {
public:
    using Unpacker::Unpacker;

private:
    Step unpack(std::string_view input, std::span<char> output) override {
        ZSTD_inBuffer in{input.data(), input.size(), 0};
        ZSTD_outBuffer out{output.data(), output.size(), 0};
        const std::size_t result = ZSTD_decompressStream(context_.get(), &out, &in);
        if (ZSTD_isError(result) != 0) {
            throwDamagedArchive(ZSTD_getErrorName(result));
        }
        return {in.pos, out.pos, result == 0};
    }

    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

class GzipUnpacker : public Unpacker {
public:
    explicit GzipUnpacker(std::unique_ptr<ByteSource> packed) : Unpacker(std::move(packed)) {
        constexpr int expectGzipHeader = 16;
        if (inflateInit2(&stream_, MAX_WBITS + expectGzipHeader) != Z_OK) {
            throw std::bad_alloc();
        }
    }
    GzipUnpacker(const GzipUnpacker&) = delete;
    GzipUnpacker& operator=(const GzipUnpacker&) = delete;
    ~GzipUnpacker() override { inflateEnd(&stream_); }

private:
    Step unpack(std::string_view input, std::span<char> output) override {
        stream_.next_in = reinterpret_cast<const Bytef*>(input.data());
        stream_.avail_in = static_cast<uInt>(input.size());
        stream_.next_out = reinterpret_cast<Bytef*>(output.data());
        stream_.avail_out = static_cast<uInt>(output.size());
        const int result = inflate(&stream_, Z_NO_FLUSH);
        if (result != Z_OK && result != Z_STREAM_END && result != Z_BUF_ERROR) {
            throwDamagedArchive(stream_.msg != nullptr ? stream_.msg : zError(result));
        }
        if (result == Z_STREAM_END) {
            inflateReset(&stream_); // Another member may follow.
        }
        return {input.size() - stream_.avail_in, output.size() - stream_.avail_out, result == Z_STREAM_END};
    }

    z_stream stream_{};
};

/// Unpacks the next mebibyte on another thread, while the last is being read.
class ReadAhead : public ByteSource {
public:
    explicit ReadAhead(std::unique_ptr<ByteSource> source) : source_(std::move(source)) {}

private:
    std::string_view produce() override {
        if (rest_.empty()) {
            current_.size() >= mebibyte ? unpacking_.await() : fill();
            std::swap(current_, filling_);
            rest_ = current_;
            if (current_.size() >= mebibyte) {
                unpacking_.add([this] { fill(); });
            }
        }
        const auto chunk = rest_.substr(0, mebibyte / 8); // So much stays in the processor's cache.
        rest_.remove_prefix(chunk.size());
        return chunk;
    }

    void fill() {
        filling_.clear();
        while (filling_.size() < mebibyte && !ended_) {
            const auto chunk = source_->read();
            filling_ += chunk;
            ended_ = chunk.empty();
        }
    }

    std::unique_ptr<ByteSource> source_;
    std::string current_;
    std::string_view rest_;
    std::string filling_;
    bool ended_ = false;
    SideThread unpacking_;
};

} // namespace

void throwDamagedArchive(std::string_view cause) {
    throw UnreadableInput(fmt::format(
        "the archive is damaged ({}), so nothing in it was taken. Download or copy it again", cause));
}

void checkUnpackedSize(std::size_t packedBytes, std::size_t unpackedBytes) {
    constexpr std::size_t maxRatio = 1000;
    if (unpackedBytes > maxDocumentBytes && unpackedBytes > packedBytes * maxRatio) {
        throw UnreadableInput("it unpacks beyond 64 MiB at more than 1,000 to 1, which is the limit");
    }
}

std::unique_ptr<ByteSource> decompressed(std::unique_ptr<ByteSource> source) {
    // A thread that waits on a silent pipe would hold up the end of a reading that has failed.
    const auto ahead = [stalls = source->mayStall()](std::unique_ptr<ByteSource> unpacker) {
        if (!stalls) {
            unpacker = std::make_unique<ReadAhead>(std::move(unpacker));
        }
        return unpacker;
    };
    const auto magic = source->peek(4);
    const bool skippableZstdFrame =
        magic.size() >= 4 && (magic[0] & 0xF0) == 0x50 && magic.substr(1, 3) == "\x2A\x4D\x18";
    if (magic.starts_with("\x28\xB5\x2F\xFD") || skippableZstdFrame) {
        return ahead(std::make_unique<ZstdUnpacker>(std::move(source)));
    }
    if (magic.starts_with("\x1F\x8B")) {
        return ahead(std::make_unique<GzipUnpacker>(std::move(source)));
    }
    return source;
}

} // namespace ks
