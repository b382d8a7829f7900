#pragma once

#include "models/base/byte_source.h"

namespace ks {

struct Line {
    std::string_view text;
    std::int64_t number = 0;
};

/// The one decoding step under every reader: an input as lines of valid UTF-8, whatever its compression,
/// encoding and line endings.
class TextLines {
public:
    TextLines(const Input& input, const Monitor& monitor);
    /// Of bytes that are unpacked already.
    TextLines(std::unique_ptr<ByteSource> bytes, std::stop_token stop);

    /// The first mebibyte or so, to tell the format by. Call it before next().
    std::string_view head();
    /// Valid until the next call.
    std::optional<Line> next();
    /// All remaining lines, as one document.
    std::string rest();
    /// The first line that was not UTF-8 and was read as Windows-1252.
    std::optional<std::int64_t> firstLegacyLine() const { return firstLegacyLine_; }

private:
    bool fill();

    std::unique_ptr<ByteSource> source_;
    std::stop_token stop_;
    std::string buffer_; ///< With every line ending turned into \n.
    std::size_t start_ = 0;
    bool afterCarriageReturn_ = false;
    std::int64_t number_ = 0;
    std::string converted_;
    std::optional<std::int64_t> firstLegacyLine_;
};

inline constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

/// Whether a line opens or closes a Markdown code block.
bool isFence(std::string_view line);

[[noreturn]] void throwDocumentTooLarge(std::int64_t line);

} // namespace ks
