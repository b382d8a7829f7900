#pragma once

#include "views/pages/page.h"

#include <vector>

namespace ks {

/// In the order of their tabs. The window starts on the first.
std::vector<PageKind> allPages();

} // namespace ks
