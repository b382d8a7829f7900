#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ks {

/// For the start of a file that is known but not read: what it is, and the command that writes a form that
/// is.
std::optional<std::string> adviceOnUnread(std::string_view head);

} // namespace ks
