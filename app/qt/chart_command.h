#pragma once

#include "app/cli/invocation.h"

namespace ks::cli {

/// Carries out `chart`. It needs a QApplication, and no display.
Exit drawChart(const Invocation& invocation);

} // namespace ks::cli
