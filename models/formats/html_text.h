#pragma once

#include <string>

namespace ks {

/// The text of an HTML page, a line for each block, as copying it from a browser would give.
std::string textOfHtml(const std::string& html);

} // namespace ks
