#pragma once

#include "app/cli/command_line.h"

namespace ks::cli {

/// Carries out `update`, `refresh` or `source --download`.
Exit runOnline(const Invocation& invocation);

} // namespace ks::cli
