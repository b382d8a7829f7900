#include "models/base/time.h"

#include "models/base/text.h"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace ks {
namespace {

using namespace std::chrono;

std::string_view takeDigits(std::string_view& text) {
    const std::string_view digits(text.begin(), std::ranges::find_if_not(text, isDigit));
    text.remove_prefix(digits.size());
    return digits;
}

/// Takes `pattern`, in which 0 stands for any digit, from the start of `text` if it is there.
bool take(std::string_view& text, std::string_view pattern) {
    const auto fits = [](char wanted, char c) { return wanted == '0' ? isDigit(c) : wanted == c; };
    if (!std::ranges::equal(pattern, text.substr(0, pattern.size()), fits)) {
        return false;
    }
    text.remove_prefix(pattern.size());
    return true;
}

int numberAt(std::string_view text, std::size_t at, std::size_t length) {
    int value = 0;
    for (const char c : text.substr(at, length)) {
        value = value * 10 + (c - '0');
    }
    return value;
}

std::string toTheSecond(Time time) {
    const auto midnight = floor<days>(time);
    const year_month_day date(midnight);
    const hh_mm_ss clock(floor<seconds>(time - midnight));
    return fmt::format(FMT_COMPILE("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}"), static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                       clock.hours().count(), clock.minutes().count(), clock.seconds().count());
}

} // namespace

Time currentTime() {
    return time_point_cast<microseconds>(system_clock::now());
}

std::optional<Instant> Instant::parse(std::string_view text) {
    std::string_view rest = text;
    if (!take(rest, "0000-00-00T00:00")) {
        return std::nullopt;
    }
    int second = 0;
    std::string fraction;
    if (take(rest, ":00")) {
        second = numberAt(text, 17, 2);
        if (take(rest, ".")) {
            fraction = takeDigits(rest);
            if (fraction.empty()) {
                return std::nullopt;
            }
        }
    }
    const bool isUsual = fraction.size() == 3;
    fraction.resize(6, '0');
    const year_month_day date = year(numberAt(text, 0, 4)) / numberAt(text, 5, 2) / numberAt(text, 8, 2);
    const int hour = numberAt(text, 11, 2);
    const int minute = numberAt(text, 14, 2);
    if (rest != "Z" || !date.ok() || hour > 23 || minute > 59 || second > 59) {
        return std::nullopt;
    }
    return Instant{sys_days(date) + hours(hour) + minutes(minute) + seconds(second) +
                       microseconds(numberAt(fraction, 0, 6)),
                   isUsual ? SharedText() : SharedText(text)};
}

Instant Instant::at(Time time) {
    return {floor<seconds>(time), toTheSecond(time) + 'Z'};
}

std::string Instant::text() const {
    return unusualSpelling.isNull() ? fmt::format(FMT_COMPILE("{}.{:03}Z"), toTheSecond(time),
                                                  floor<milliseconds>(time - floor<seconds>(time)).count())
                                    : unusualSpelling.string();
}

std::optional<int> nanosecondExponent(std::string_view unit) {
    if (unit == "ns") {
        return 0;
    }
    // The micro sign, and the Greek letter that looks the same.
    if (unit == "us" || unit == "\u00B5s" || unit == "\u03BCs") {
        return 3;
    }
    if (unit == "ms") {
        return 6;
    }
    if (unit == "s") {
        return 9;
    }
    return std::nullopt;
}

std::optional<double> toNanoseconds(double value, std::string_view unit) {
    const auto exponent = nanosecondExponent(unit);
    if (!exponent) {
        return std::nullopt;
    }
    constexpr std::array factors{1.0, 1e3, 1e6, 1e9};
    const double nanoseconds = value * factors.at(static_cast<std::size_t>(*exponent / 3));
    return std::isfinite(nanoseconds) ? std::optional(nanoseconds) : std::nullopt;
}

std::optional<std::int64_t> parseDurationNs(std::string_view text) {
    std::string digits(takeDigits(text));
    const bool hasPoint = take(text, ".");
    std::string fraction(takeDigits(text));
    const auto exponent = nanosecondExponent(trimmedStart(text));
    if (digits.empty() || (hasPoint && fraction.empty()) || !exponent) {
        return std::nullopt;
    }

    const auto shift = static_cast<std::size_t>(*exponent);
    if (fraction.find_first_not_of('0', shift) != std::string::npos) {
        return std::nullopt;
    }
    fraction.resize(shift, '0');
    digits += fraction;
    std::int64_t value = 0;
    const auto parsed = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (parsed.ec != std::errc() || value > maxSafeInteger) {
        return std::nullopt;
    }
    return value;
}

} // namespace ks
