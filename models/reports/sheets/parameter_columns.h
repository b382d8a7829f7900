#pragma once

#include "models/reports/sheets/sheet.h"
#include "models/trials/parameters.h"

namespace ks {

/// Where a few parameters tell the cases apart, a narrow column for each takes the place of the long text in
/// the sheet's first. Scripts still get that.
void spreadParameters(Sheet& sheet, const std::function<const Parameters&(std::size_t item)>& parametersAt);

} // namespace ks
