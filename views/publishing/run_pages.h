// Pages to send, about published runs. None holds a problem's reference or its tolerances.
#pragma once

#include "models/catalog/comparison.h"
#include "models/reports/sheets/web_page.h"
#include "models/session/selection.h"

namespace ks {

class Library;

/// An empty `title` stands for the page's own.
struct PageOptions {
    std::string title;
    bool withSource = false; ///< Of trials, with their flags and paths.
};

Result<WebPage> searchPage(const Found& found, const PageOptions& options);

/// `focus` is as for factsOf().
Result<WebPage> problemPage(const Library& library, const Found& found, const std::string& problem,
                            const Group* focus, const PageOptions& options);

/// One run is set against its group's #1, and more against the first.
Result<WebPage> comparisonPage(const Library& library, const Found& found, std::span<const Run* const> runs,
                               const PageOptions& options);

} // namespace ks
