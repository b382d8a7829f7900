#pragma once

#include "models/reports/sheets/sheet.h"
#include "models/trials/profile.h"

// Each has the counters that the words find in a name or a label.
namespace ks {

Sheet countersSheet(const Launch& launch, std::string_view words);
/// The largest changes first.
Sheet counterChangesSheet(const Launch& first, const Launch& second, std::string_view words);

} // namespace ks
