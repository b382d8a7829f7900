#pragma once

#include "views/pages/page.h"

namespace ks {

/// Adds "Publish a page of" to the menu. `currentPage` gives the one that the window shows.
void addPublishMenu(QMenu* menu, Selection& selection, LibrarySession& library,
                    const std::function<Page&()>& currentPage);

} // namespace ks
