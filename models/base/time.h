#pragma once

#include "models/base/shared_text.h"

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ks {

inline constexpr std::int64_t maxSafeInteger = 9'007'199'254'740'991;

using Time = std::chrono::sys_time<std::chrono::microseconds>;

Time currentTime();

/// A moment in UTC, with its spelling: records are hashed as written.
struct Instant {
    Time time{};
    SharedText unusualSpelling; ///< Null where it has just three decimals, as nearly all have.

    /// From `2026-05-11T03:04:13.898Z`; the seconds and their fraction may be left out.
    static std::optional<Instant> parse(std::string_view text);
    /// To the second.
    static Instant at(Time time);

    std::string text() const;
    /// 2026-05-11
    std::string date() const { return text().substr(0, 10); }
    friend bool operator==(const Instant&, const Instant&) = default;
};

/// The power of ten that turns `unit` (ns, us, µs, ms, s) into nanoseconds.
std::optional<int> nanosecondExponent(std::string_view unit);
std::optional<double> toNanoseconds(double value, std::string_view unit);
/// Text such as `0.008 ms`, by exact decimal arithmetic. Empty unless it is whole nanoseconds.
std::optional<std::int64_t> parseDurationNs(std::string_view text);

} // namespace ks
