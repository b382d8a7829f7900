#include "views/common/bundled_fonts.h"

#include <cstdlib>
#include <filesystem>

namespace ks {

void useBundledFonts() {
    std::error_code error;
    // Only the archive has this file.
    const auto settings =
        std::filesystem::read_symlink("/proc/self/exe", error).replace_filename("fonts.conf");
    if (settings.is_absolute() && std::filesystem::exists(settings, error)) {
        setenv("FONTCONFIG_FILE", settings.c_str(), 0);
    }
}

} // namespace ks
