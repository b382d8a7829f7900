#pragma once

// The plug-in header as the harness sees it: without the functions that it defines for a plug-in.
#define KS_DECLARATIONS_ONLY
#include "runner/plugin/kernelscope_plugin.h"
