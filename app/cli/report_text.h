#pragma once

#include "models/reports/run_report.h"

namespace ks::cli {

/// Each section after an empty line. With a width, long values wrap.
std::string reportText(std::span<const ReportSection> sections, std::optional<std::size_t> width);

} // namespace ks::cli
