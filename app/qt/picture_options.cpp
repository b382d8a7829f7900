#include "app/qt/picture_options.h"

#include "models/session/qt_text.h"

#include <fmt/format.h>

namespace ks::cli {
namespace {

/// `900x560`, or `85x60mm`.
bool setSize(ChartPicture& picture, const std::string& typed) {
    const auto text = replaced(lowered(typed), "×", "x");
    const bool inMillimetres = text.ends_with("mm");
    const auto numbers = replaced(text, inMillimetres ? "mm" : " ", "");
    const auto parts = split(numbers, "x");
    const QSizeF size(parseNumber(trimmed(parts.front())).value_or(0),
                      parseNumber(trimmed(parts.back())).value_or(0));
    const auto [least, most] = inMillimetres ? std::pair(30, 500) : std::pair(300, 4000);
    if (inMillimetres) {
        picture.setMillimetres(size);
        picture.fontPoints = std::min(usualFontPoints(), 8.0);
    } else {
        picture.size = size;
    }
    return parts.size() == 2 && std::min(size.width(), size.height()) >= least &&
           std::max(size.width(), size.height()) <= most;
}

} // namespace

Outcome<ChartPicture> pictureFor(const Invocation& invocation) {
    const auto textOf = [&](const char* option) {
        const auto text = invocation.option(option);
        return text ? std::optional(shown(*text)) : std::nullopt;
    };
    ChartPicture picture{.wording = {.title = textOf("--title"),
                                     .xTitle = textOf("--x-label"),
                                     .yTitle = textOf("--y-label"),
                                     .impersonal = invocation.has("--no-you"),
                                     .withoutNote = invocation.has("--no-note")},
                         .withData = invocation.has("--data")};
    if (const auto size = invocation.option("--size"); size && !setSize(picture, *size)) {
        return invocation.fail("--size takes WIDTHxHEIGHT, each from 300 to 4000, or from 30 to 500 with mm",
                               Exit::Usage);
    }
    if (const auto typed = invocation.option("--font-size")) {
        picture.fontPoints = parseNumber(replaced(lowered(*typed), "pt", ""));
        if (picture.fontPoints < leastFontPoints || picture.fontPoints > mostFontPoints) {
            return invocation.fail(
                fmt::format("--font-size takes points, from {} to {}", leastFontPoints, mostFontPoints),
                Exit::Usage);
        }
    }
    for (const auto& pair : invocation.values("--rename")) {
        const auto sign = pair.rfind('=');
        if (sign == std::string::npos) {
            return invocation.fail("--rename takes OLD=NEW", Exit::Usage);
        }
        picture.wording.names[shown(pair.substr(0, sign))] = shown(pair.substr(sign + 1));
    }
    return picture;
}

} // namespace ks::cli
