#include "models/catalog/fields.h"

#include "models/base/text.h"
#include "models/catalog/names.h"

#include <algorithm>
#include <stdexcept>

namespace ks {
namespace {

using enum FieldType;

template <class T, class Member>
FieldValue member(const T* item, Member field) {
    return item != nullptr ? fieldValue(item->*field) : FieldValue();
}

const Measurement* primaryOf(const Run& run) {
    return run.record->primary ? &*run.record->primary : nullptr;
}

constexpr auto runTable = std::to_array<RunField>({
    {"digest", Hash, [](const Run& run) { return fieldValue(&run); }},
    {"group", Hash, [](const Run& run) { return FieldValue(run.group->key()); }},
    {"operation", Text, [](const Run& run) { return fieldValue(run.group->operation); }},
    {"author", Text, [](const Run& run) { return member(run.author, &Author::name); }},
    {"source", Text, [](const Run& run) { return member(run.source, &Source::slug); }},
    {"gpu", Text, [](const Run& run) { return fieldValue(gpuOf(*run.group)); }},
    {"stack", Text, [](const Run& run) { return fieldValue(stackOf(*run.group)); }},
    {"status", Text, [](const Run& run) { return FieldValue(std::string(nameOf(run.record->status))); }},
    {"value", Number, [](const Run& run) { return member(primaryOf(run), &Measurement::value); }},
    {"unit", Text, [](const Run& run) { return member(primaryOf(run), &Measurement::unit); }},
    {"latencyNs", Nanoseconds, [](const Run& run) { return fieldValue(run.latencyNs()); }},
    {"solScore", Score, [](const Run& run) { return fieldValue(run.record->solScore); }},
    {"rank", Count, [](const Run& run) { return fieldValue(run.rank); }},
    {"scoreRank", Count, [](const Run& run) { return fieldValue(run.scoreRank); }},
    {"publishedRank", Count, [](const Run& run) { return fieldValue(run.publishedRank()); }},
    {"evidence", Text, [](const Run& run) { return FieldValue(std::string(nameOf(run.evidence))); }},
    {"observedAt", Date, [](const Run& run) { return fieldValue(run.observedAt()); }},
    {"id", Text, [](const Run& run) { return fieldValue(run.id()); }},
    {"implementation", Text, [](const Run& run) { return FieldValue(implementationName(run)); }},
    {"speedup", Ratio, [](const Run& run) { return fieldValue(run.record->speedup); }},
    {"label", Text, [](const Run& run) { return FieldValue(runLabel(run)); }},
    {"role", Text, [](const Run& run) { return member(run.implementation, &Implementation::role); }},
    {"officialRank", Count, [](const Run& run) { return member(run.official, &OfficialRow::rank); }},
    {"listedOnly", Flag, [](const Run& run) { return FieldValue(run.listedOnly); }},
    {"belowBound", Flag, [](const Run& run) { return FieldValue(run.boundCheck != BoundCheck::Passed); }},
});

constexpr auto groupTable = std::to_array<GroupField>({
    {"key", Hash, [](const Group& group) { return FieldValue(group.key()); }},
    {"operation", Text, [](const Group& group) { return fieldValue(group.operation); }},
    {"gpu", Text, [](const Group& group) { return fieldValue(gpuOf(group)); }},
    {"source", Text, [](const Group& group) { return member(group.source, &Source::slug); }},
    {"stack", Text, [](const Group& group) { return fieldValue(stackOf(group)); }},
    {"runs", Count, [](const Group& group) { return FieldValue(std::ssize(group.runs)); }},
    {"ranked", Count, [](const Group& group) { return FieldValue(std::int64_t{group.ranked}); }},
    {"leader", Hash, [](const Group& group) { return fieldValue(group.leader); }},
    {"scoreLeader", Hash, [](const Group& group) { return fieldValue(group.scoreLeader); }},
    {"partial", Flag, [](const Group& group) { return FieldValue(group.partial); }},
    {"contested", Flag, [](const Group& group) { return FieldValue(group.contested); }},
    {"leaderMissing", Flag, [](const Group& group) { return FieldValue(group.leaderMissing); }},
    {"workload", Text, [](const Group& group) { return FieldValue(group.workloadLabel); }},
});

} // namespace

std::span<const RunField> runFields() {
    return runTable;
}

std::span<const GroupField> groupFields() {
    return groupTable;
}

const RunField& runField(std::string_view name) {
    const auto* found = std::ranges::find(runTable, name, &RunField::name);
    if (found == runTable.end()) {
        throw std::logic_error("no run field is called " + std::string(name));
    }
    return *found;
}

std::optional<double> numberOf(const FieldValue& value) {
    if (const auto* count = std::get_if<std::int64_t>(&value)) {
        return static_cast<double>(*count);
    }
    const auto* number = std::get_if<double>(&value);
    return number != nullptr ? std::optional(*number) : std::nullopt;
}

} // namespace ks
