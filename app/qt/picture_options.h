#pragma once

#include "app/cli/invocation.h"
#include "views/charts/chart_export.h"

namespace ks::cli {

/// The size and the words that the options of `chart` ask for. It has no plot yet.
Outcome<ChartPicture> pictureFor(const Invocation& invocation);

} // namespace ks::cli
