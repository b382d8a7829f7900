#include "models/formats/harness_time.h"

#include "models/records/text.h"

#include <fmt/format.h>

namespace ks {

std::optional<Instant> parseHarnessTime(std::string_view text) {
    using namespace std::chrono;
    constexpr std::size_t dateLength = 10;
    text = trimmed(text);
    const auto zone = text.substr(std::min(text.size(), text.find_first_of("Zz+-", dateLength)));
    auto local = replaced(text.substr(0, text.size() - zone.size()), " ", "T");
    const auto instant = Instant::parse(local + 'Z');

    minutes offset{0};
    if (!zone.empty() && lowered(zone) != "z") {
        const auto digits = replaced(zone.substr(1), ":", "");
        const auto number = digits.size() == 4 ? parseInteger(digits) : std::nullopt;
        if (!number) {
            return std::nullopt;
        }
        offset = minutes((*number / 100 * 60 + *number % 100) * (zone.front() == '-' ? -1 : 1));
    }
    if (!instant) {
        return std::nullopt;
    }
    // The offset may have moved it out of the years that can be written.
    return Instant::parse(Instant{floor<milliseconds>(instant->time - offset)}.text());
}

} // namespace ks
