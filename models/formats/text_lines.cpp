#include "models/formats/text_lines.h"

#include "models/base/json_parser.h"
#include "models/base/text.h"
#include "models/formats/decompression.h"
#include "models/formats/encoding.h"

namespace ks {

bool isFence(std::string_view line) {
    line = trimmedStart(line);
    return line.starts_with("```") || line.starts_with("~~~");
}

void throwDocumentTooLarge(std::int64_t line) {
    throw UnreadableInput("a line or document is larger than 64 MiB, which is the limit. Write it as JSON "
                          "Lines, one record on each",
                          line);
}

TextLines::TextLines(const Input& input, const Monitor& monitor)
    : TextLines(decompressed(openBytes(input, monitor)), monitor.stop) {}

TextLines::TextLines(std::unique_ptr<ByteSource> bytes, std::stop_token stop)
    : source_(narrowed(std::move(bytes))), stop_(std::move(stop)) {}

bool TextLines::fill() {
    if (stop_.stop_requested()) {
        throw Cancelled();
    }
    buffer_.erase(0, std::exchange(start_, 0));
    const auto chunk = source_->read();
    if (!afterCarriageReturn_ && !contains(chunk, "\r")) {
        buffer_ += chunk;
        return !chunk.empty();
    }
    for (const char c : chunk) {
        if (c != '\n' || !afterCarriageReturn_) {
            buffer_ += c == '\r' ? '\n' : c;
        }
        afterCarriageReturn_ = c == '\r';
    }
    return !chunk.empty();
}

std::string_view TextLines::head() {
    while (buffer_.size() < mebibyte && fill()) {
    }
    return std::string_view(buffer_).substr(buffer_.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
}

std::optional<Line> TextLines::next() {
    std::size_t end = buffer_.find('\n', start_);
    while (end == std::string::npos) {
        const std::size_t searched = buffer_.size() - start_;
        if (searched > maxDocumentBytes) {
            throwDocumentTooLarge(number_ + 1);
        }
        if (!fill()) {
            if (searched == 0) {
                return std::nullopt;
            }
            buffer_ += '\n';
        }
        end = buffer_.find('\n', searched);
    }
    std::string_view text = std::string_view(buffer_).substr(start_, end - start_);
    start_ = end + 1;
    ++number_;
    if (text.size() > maxDocumentBytes) {
        throwDocumentTooLarge(number_);
    }
    // Files that were joined have a mark at each seam.
    while (text.starts_with(byteOrderMark)) {
        text.remove_prefix(byteOrderMark.size());
    }
    if (!isValidUtf8(text)) {
        firstLegacyLine_ = firstLegacyLine_.value_or(number_);
        text = converted_ = fromWindows1252(text);
    }
    return Line{text, number_};
}

std::string TextLines::rest() {
    std::string text;
    while (const auto line = next()) {
        text.append(line->text).append("\n");
        if (text.size() > maxDocumentBytes) {
            throwDocumentTooLarge(line->number);
        }
    }
    return text;
}

} // namespace ks
