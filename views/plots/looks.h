#pragma once

#include "views/charts/plot.h"

// What several charts share, so that one thing always looks the same. Each series has its own shape.
namespace ks::looks {

inline constexpr Ink accent{&Colors::accent};
inline constexpr Ink gold{&Colors::gold};
inline constexpr Ink good{&Colors::good};
inline constexpr Ink muted{&Colors::muted};
/// No published run has this hue.
inline constexpr Ink own{nullptr, 0xB52A9B, 0xF086DC};

inline constexpr Stroke leaderStroke{gold, 1, Qt::DashLine};
inline constexpr Stroke plainStroke{muted, 1, Qt::DashLine};

inline Series latencyLeader() {
    return {QObject::tr("#1 by latency"), {shapes::star, 7.5, gold}, Emphasis::Strong};
}

inline LineStyle baselineTime() {
    return {QObject::tr("baseline's time"), {muted, 1.5, Qt::DotLine}};
}

} // namespace ks::looks
