#pragma once

namespace ks {

/// Adds the archive's fonts to the system's, as a server may have none. Call it before there is a
/// QApplication.
void useBundledFonts();

} // namespace ks
