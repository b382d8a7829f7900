#pragma once

#include <string_view>

namespace ks::runner {

inline constexpr const char* pluginHeader = "kernelscope_plugin.h";

/// The text of a file of this folder: the plug-in header, a starter, a form or a script.
std::string_view pluginSource(std::string_view name);

} // namespace ks::runner
