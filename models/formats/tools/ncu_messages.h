#pragma once

#include "models/trials/trial.h"

#include <unordered_map>

// The small protobuf messages inside a report of Nsight Compute. A damaged one throws protozero::exception.
namespace ks::ncu {

/// Reports hold UTF-8. Anything else becomes U+FFFD.
std::string validText(std::string_view bytes);

using MetricValue = std::variant<std::monostate, double, std::string>;
MetricValue metricValue(std::string_view message);

/// `64×64×1`
std::string shape(std::string_view message);
std::string processName(std::string_view message);
std::vector<SharedText> stringTable(std::string_view message);
/// Notes what a section shows its leading metrics as: "Occupancy: Achieved Occupancy".
void addLabels(std::string_view section, std::unordered_map<std::string, SharedText>& labels);
void addAdvice(std::string_view ruleResult, std::vector<Advice>& advice);

/// A report stores no units. This gives those that a metric's name makes certain, and else none.
std::string_view unitOf(std::string_view metric);

} // namespace ks::ncu
