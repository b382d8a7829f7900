#include "app/cli/json_output.h"

#include "models/analysis/display.h"
#include "models/analysis/fields.h"
#include "models/analysis/ranking.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace ks::cli {
namespace {

using Json = nlohmann::ordered_json;

/// File names need not be UTF-8.
std::string dump(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace);
}

/// Whole numbers without a decimal point.
Json number(std::optional<double> value) {
    if (!value) {
        return nullptr;
    }
    const bool whole =
        *value == std::trunc(*value) && std::abs(*value) <= static_cast<double>(maxSafeInteger);
    return whole ? Json(static_cast<std::int64_t>(*value)) : Json(*value);
}

template <class Item>
Json objectOf(const Item& item, std::span<const FieldOf<Item>> fields) {
    Json object = Json::object();
    for (const auto& field : fields) {
        const FieldValue value = field.get(item);
        const auto* text = std::get_if<std::string>(&value);
        const auto* flag = std::get_if<bool>(&value);
        object[std::string(field.name)] = text != nullptr   ? Json(*text)
                                          : flag != nullptr ? Json(*flag)
                                                            : number(numberOf(value));
    }
    return object;
}

Json runObject(const Run* run) {
    return run != nullptr ? objectOf(*run, runFields()) : Json();
}

template <class Items, class Convert>
Json arrayOf(const Items& items, Convert convert) {
    Json array = Json::array();
    for (const auto& item : items) {
        array.push_back(convert(item));
    }
    return array;
}

Json problemObject(const Problem& problem) {
    return {{"file", problem.file},
            {"line", problem.line ? Json(*problem.line) : Json()},
            {"severity", nameOf(problem.severity)},
            {"message", problem.message}};
}

Json rowObject(const ComparisonRow& row) {
    return {{"run", runObject(row.run)},
            {"comparable", row.comparable},
            {"differs", arrayOf(row.differs, [](Aspect aspect) { return nameOf(aspect); })},
            {"ratio", number(row.ratio)},
            {"deltaNs", number(row.deltaNs)},
            {"scoreDelta", number(row.scoreDelta)}};
}

} // namespace

std::string importJson(const ImportReport& report) {
    // No reader makes trials, so none is ever added.
    return dump({{"runsAdded", report.runsAdded},
                 {"runsKnown", report.runsKnown},
                 {"trialsAdded", 0},
                 {"rejected", report.rejected},
                 {"skipped", report.skipped},
                 {"problems", arrayOf(report.problems, problemObject)}});
}

std::string digestsJson(std::span<const FoundManifest> manifests) {
    return dump(arrayOf(manifests, [](const FoundManifest& found) {
        return Json{{"file", found.file},
                    {"kind", nameOf(found.kind)},
                    {"name", found.name},
                    {"digest", found.digest.text()}};
    }));
}

std::string validationJson(bool valid, std::span<const Problem> problems) {
    return dump({{"valid", valid}, {"problems", arrayOf(problems, problemObject)}});
}

std::string verificationJson(const Verification& verification) {
    return dump({{"checked", verification.checked},
                 {"failed", verification.failed.size()},
                 {"failedDigests",
                  arrayOf(verification.failed, [](const Digest& digest) { return digest.text(); })}});
}

std::string groupsJson(std::span<const Group* const> groups) {
    return dump(arrayOf(groups, [](const Group* group) { return objectOf(*group, groupFields()); }));
}

std::string runsJson(std::span<const Run* const> runs) {
    return dump(arrayOf(runs, runObject));
}

std::string runJson(const Run& run, const RunManifests& manifests) {
    Json object = runObject(&run);
    object["ineligible"] = ineligibilityCodes(run);
    object["citation"] = citation(run, currentTime());
    object["manifest"] = Json::parse(manifests.bundleJson());
    object["notes"] = Json::array(); // A library holds none.
    return dump(object);
}

std::string comparisonJson(const Comparison& comparison) {
    return dump({{"baseline", runObject(comparison.baseline)},
                 {"leaderMissing", comparison.leaderMissing},
                 {"related", arrayOf(comparison.related, [](const Group* group) { return group->key(); })},
                 {"rows", arrayOf(comparison.rows, rowObject)}});
}

} // namespace ks::cli
