#include "models/formats/encoding.h"

#include <iconv.h>

#include <cerrno>

namespace ks {
namespace {

using namespace std::string_view_literals;

class Converter {
public:
    Converter(const char* encoding, std::size_t unitBytes)
        : handle_(iconv_open("UTF-8", encoding)), unitBytes_(unitBytes) {
        if (reinterpret_cast<std::intptr_t>(handle_) == -1) {
            throw UnreadableInput(std::string("this system cannot read ") + encoding +
                                  ". Save the file as UTF-8");
        }
    }
    Converter(const Converter&) = delete;
    Converter& operator=(const Converter&) = delete;
    ~Converter() { iconv_close(handle_); }

    /// Converts `input`, leaving in it only an unfinished last character. A bad one becomes U+FFFD.
    std::string convert(std::string& input) {
        constexpr std::string_view replacement = "\uFFFD";
        std::string output(input.size() * replacement.size(), '\0');
        char* in = input.data();
        char* out = output.data();
        std::size_t inLeft = input.size();
        std::size_t outLeft = output.size();
        while (iconv(handle_, &in, &inLeft, &out, &outLeft) == static_cast<std::size_t>(-1) &&
               errno == EILSEQ) {
            out += replacement.copy(out, replacement.size());
            outLeft -= replacement.size();
            in += unitBytes_;
            inLeft -= unitBytes_;
        }
        input.erase(0, input.size() - inLeft);
        output.resize(output.size() - outLeft);
        return output;
    }

private:
    iconv_t handle_;
    std::size_t unitBytes_;
};

class WideSource : public ByteSource {
public:
    WideSource(std::unique_ptr<ByteSource> wide, const char* encoding, std::size_t unitBytes)
        : wide_(std::move(wide)), converter_(encoding, unitBytes) {}

private:
    std::string_view produce() override {
        output_.clear();
        while (output_.empty()) {
            const auto chunk = wide_->read();
            if (chunk.empty()) {
                break;
            }
            output_ = converter_.convert(input_.append(chunk));
        }
        return output_;
    }

    std::unique_ptr<ByteSource> wide_;
    Converter converter_;
    std::string input_;
    std::string output_;
};

} // namespace

std::unique_ptr<ByteSource> narrowed(std::unique_ptr<ByteSource> source) {
    const auto start = source->peek(4).substr(0, 4);
    std::string zeros;
    for (const char c : start) {
        zeros += c == '\0' ? '0' : 'x';
    }
    if (start == "\xFF\xFE\0\0"sv || zeros == "x000") {
        return std::make_unique<WideSource>(std::move(source), "UTF-32LE", 4);
    }
    if (start == "\0\0\xFE\xFF"sv || zeros == "000x") {
        return std::make_unique<WideSource>(std::move(source), "UTF-32BE", 4);
    }
    if (start.starts_with("\xFF\xFE") || zeros == "x0x0") {
        return std::make_unique<WideSource>(std::move(source), "UTF-16LE", 2);
    }
    if (start.starts_with("\xFE\xFF") || zeros == "0x0x") {
        return std::make_unique<WideSource>(std::move(source), "UTF-16BE", 2);
    }
    return source;
}

std::string fromWindows1252(std::string_view text) {
    std::string input(text);
    return Converter("WINDOWS-1252", 1).convert(input);
}

} // namespace ks
