#pragma once

#include "app/cli/invocation.h"

namespace ks::cli {

/// Carries out `publish`. It needs a QApplication, and no display.
Exit publish(const Invocation& invocation);

} // namespace ks::cli
