#pragma once

#include <string>
#include <string_view>

// Text cells for spreadsheets, which would run a cell that looks like a formula.
namespace ks {

std::string csvText(std::string_view text);
/// For tab-separated text on the clipboard.
std::string tsvText(std::string_view text);

} // namespace ks
