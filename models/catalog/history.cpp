#include "models/catalog/history.h"

#include "models/catalog/ranking.h"

#include <algorithm>

namespace ks {

std::optional<double> RecordEvent::improvementPercent() const {
    if (previous == nullptr || previous->record->primary->value <= 0) {
        return std::nullopt;
    }
    const double before = previous->record->primary->value;
    return (before - run->record->primary->value) / before * 100;
}

std::optional<std::chrono::minutes> RecordEvent::held() const {
    if (next == nullptr && run->rank != 1) {
        return std::nullopt;
    }
    const Time end = next != nullptr ? next->record->observedAt.time : run->group->knownUntil;
    return std::max(std::chrono::floor<std::chrono::minutes>(end - run->record->observedAt.time), {});
}

std::vector<RecordEvent> recordEvents(std::span<const Group* const> groups) {
    std::vector<RecordEvent> events;
    for (const Group* group : groups) {
        const auto holders = recordHistory(*group);
        for (std::size_t i = 0; i < holders.size(); ++i) {
            events.push_back({holders[i], i > 0 ? holders[i - 1] : nullptr,
                              i + 1 < holders.size() ? holders[i + 1] : nullptr});
        }
    }
    std::ranges::stable_sort(events, {},
                             [](const RecordEvent& event) { return event.run->record->observedAt.time; });
    return events;
}

} // namespace ks
