#pragma once

#include "models/records/time.h"

namespace ks {

/// A time as Python writes it. Without a zone it is taken as UTC. It is cut to milliseconds, and spelled as
/// KernelIndex spells it: `2026-08-14T05:38:44.902Z`.
std::optional<Instant> parseHarnessTime(std::string_view text);

} // namespace ks
