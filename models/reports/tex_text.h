// Text that TeX prints, and never obeys.
#pragma once

#include <string>
#include <string_view>

namespace ks {

/// For a field of BibTeX. Letters beyond ASCII stay as they are.
std::string texText(std::string_view text);

/// For a table that plain pdfLaTeX must compile. A character that its fonts lack reads as [U+4E2D].
std::string texCell(std::string_view text);

} // namespace ks
