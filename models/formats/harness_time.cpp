#include "models/formats/harness_time.h"

#include "models/base/text.h"

#include <cmath>

namespace ks {
namespace {

using namespace std::chrono;

/// In seconds, or in milli-, micro- or nanoseconds. Between 2001 and 2286, its size tells which.
std::optional<Instant> sinceEpoch(double number) {
    for (const double perSecond : {1.0, 1e3, 1e6, 1e9}) {
        if (const double count = number / perSecond; count >= 1e9 && count < 1e10) {
            return Instant{floor<milliseconds>(Time(microseconds(std::llround(count * 1e6))))};
        }
    }
    return std::nullopt;
}

/// From `Z`, `+09`, `+0900` or `+09:00`.
std::optional<minutes> offsetOf(std::string_view zone) {
    if (zone.empty() || lowered(zone) == "z") {
        return minutes(0);
    }
    auto digits = replaced(zone.substr(1), ":", "");
    digits += digits.size() == 2 ? "00" : "";
    const auto number = digits.size() == 4 ? parseInteger(digits) : std::nullopt;
    if (!number) {
        return std::nullopt;
    }
    return minutes((*number / 100 * 60 + *number % 100) * (zone.front() == '-' ? -1 : 1));
}

} // namespace

std::optional<Instant> parseHarnessTime(std::string_view text) {
    constexpr std::size_t dateLength = 10;
    text = trimmed(text);
    if (const auto number = contains(text, ":") ? std::nullopt : parseNumber(text)) {
        return sinceEpoch(*number);
    }
    text.remove_suffix(text.ends_with(" UTC") ? 4 : 0);
    const auto zone = text.substr(std::min(text.size(), text.find_first_of("Zz+-", dateLength)));
    const auto instant =
        Instant::parse(replaced(trimmed(text.substr(0, text.size() - zone.size())), " ", "T") + 'Z');
    const auto offset = offsetOf(zone);
    if (!instant || !offset) {
        return std::nullopt;
    }
    // The offset may have moved it out of the years that can be written.
    const Time time = floor<milliseconds>(instant->time - *offset);
    return time >= sys_days(year(0) / 1 / 1) && time < sys_days(year(10'000) / 1 / 1)
               ? std::optional(Instant{time})
               : std::nullopt;
}

} // namespace ks
