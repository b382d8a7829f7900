#pragma once

#include "models/base/time.h"

namespace ks {

/// A time as Python or `date` writes it, or as a count since 1970. Without a zone it is taken as UTC. It is
/// cut to milliseconds, and spelled as KernelIndex spells it: `2026-08-14T05:38:44.902Z`.
std::optional<Instant> parseHarnessTime(std::string_view text);

} // namespace ks
