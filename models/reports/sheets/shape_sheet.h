#pragma once

#include "models/limits/limits.h"
#include "models/reports/sheets/sheet.h"
#include "models/search/shape_search.h"

namespace ks {

/// Its note is the answer in a sentence. Scripts depend on its columns' names.
Sheet shapeSheet(const ShapeMatches& found, Limits& limits);

} // namespace ks
