#pragma once

#include <string_view>

namespace ks::runner {

inline constexpr const char* pluginHeader = "kernelscope_plugin.h";

/// The text of the plug-in header, or of a `.cu` file or a script of this folder.
std::string_view pluginSource(std::string_view name);

} // namespace ks::runner
