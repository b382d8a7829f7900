#pragma once

#include <optional>
#include <string>

namespace ks {

/// Why nothing can be downloaded from this address, if that is plain from its text.
std::optional<std::string> addressFault(const std::string& address);

} // namespace ks
