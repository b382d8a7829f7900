#pragma once

#include "models/catalog/records/records.h"

#include <utility>

// A bundle of chosen runs is a catalog export with a heading row, and with what pages said of its runs.
namespace ks {

inline constexpr std::string_view bundleHeadingTable = "kernelscope_bundle";
inline constexpr std::string_view bundleProjectsTable = "kernelscope_projects";
inline constexpr std::string_view aliasesTable = "operation_aliases"; ///< The catalog's own.
inline constexpr std::int64_t bundleVersion = 1;

inline constexpr auto pageTexts =
    std::to_array<std::pair<std::string_view, std::optional<std::string> RunPage::*>>({
        {"id", &RunPage::id},
        {"publishedOn", &RunPage::publishedOn},
        {"implementation", &RunPage::implementation},
        {"project", &RunPage::project},
        {"revision", &RunPage::revision},
        {"workload", &RunPage::workload},
        {"operationTitle", &RunPage::operationTitle},
        {"sourceName", &RunPage::sourceName},
    });

} // namespace ks
