// The part of text.h that needs Unicode's tables, which the harness is built without.
#include "models/base/text.h"

#include <utf8proc.h>

namespace ks {

std::size_t terminalWidth(char32_t codePoint) {
    return static_cast<std::size_t>(utf8proc_charwidth(static_cast<utf8proc_int32_t>(codePoint)));
}

std::string lowered(std::string_view text) {
    std::string result;
    result.reserve(text.size());
    while (!text.empty()) {
        const char c = text.front();
        if (static_cast<unsigned char>(c) < 0x80) {
            result += loweredAscii(c);
            text.remove_prefix(1);
        } else {
            appendCodePoint(result, static_cast<char32_t>(utf8proc_tolower(
                                        static_cast<utf8proc_int32_t>(takeCodePoint(text)))));
        }
    }
    return result;
}

} // namespace ks
