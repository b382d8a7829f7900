#pragma once

#include "runner/harness/device.h"

namespace ks::runner {

/// The whole program, around a platform. Returns its exit status.
int harnessMain(int argc, char** argv, Platform& platform);

} // namespace ks::runner
