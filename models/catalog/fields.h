#pragma once

#include "models/catalog/snapshot.h"

#include <variant>

// The fields of a run and of a group. Table columns, search, CSV and JSON all read them from here.
namespace ks {

/// Json is text that a JSON file takes as it is, for a nested value.
enum class FieldType { Text, Hash, Flag, Count, Number, Nanoseconds, Score, Date, Percent, Ratio, Json };

/// Absent, or a value of the field's type.
using FieldValue = std::variant<std::monostate, bool, std::int64_t, double, std::string>;

/// Numbers, text and enumerators by their names; absent for an empty optional or a null run.
template <class T>
FieldValue fieldValue(const T& value) {
    if constexpr (std::is_same_v<T, FieldValue> || std::is_same_v<T, bool> || std::is_floating_point_v<T>) {
        return value;
    } else if constexpr (std::is_integral_v<T>) {
        return static_cast<std::int64_t>(value);
    } else if constexpr (std::is_enum_v<T>) {
        return std::string(nameOf(value));
    } else if constexpr (std::is_same_v<T, const Run*>) {
        return value != nullptr ? FieldValue(value->digest().text()) : FieldValue();
    } else if constexpr (requires { value.has_value(); }) {
        return value ? fieldValue(*value) : FieldValue();
    } else if constexpr (std::is_same_v<T, Instant> || std::is_same_v<T, Digest>) {
        return value.text();
    } else {
        return std::string(value);
    }
}

template <class Item>
struct FieldOf {
    std::string_view name; ///< As scripts know it.
    FieldType type;
    FieldValue (*get)(const Item&);
};

using RunField = FieldOf<Run>;
using GroupField = FieldOf<Group>;

std::span<const RunField> runFields();
std::span<const GroupField> groupFields();
/// The name must exist.
const RunField& runField(std::string_view name);

std::optional<double> numberOf(const FieldValue& value);

} // namespace ks
