#pragma once

#include "models/analysis/snapshot.h"

#include <variant>

// The fields of a run and of a group. Table columns, search, CSV and JSON all read them from here.
namespace ks {

enum class FieldType { Text, Hash, Flag, Count, Number, Nanoseconds, Score, Date };

/// Absent, or a value of the field's type.
using FieldValue = std::variant<std::monostate, bool, std::int64_t, double, std::string>;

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

/// For people: rounded, with its unit.
std::string displayText(const FieldValue& value, FieldType type);
template <class Item>
std::string displayText(const Item& item, const FieldOf<Item>& field) {
    return displayText(field.get(item), field.type);
}

std::optional<double> numberOf(const FieldValue& value);

} // namespace ks
