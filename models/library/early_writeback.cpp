#include "models/library/early_writeback.h"

#include <fcntl.h>
#include <sqlite3.h>
#include <unistd.h>

#include <cstddef>
#include <initializer_list>

namespace ks {

#ifdef __linux__

namespace {

ssize_t writeAt(int descriptor, const void* bytes, std::size_t count, off64_t offset) {
    constexpr off64_t stretch = off64_t{2} * 1024 * 1024;
    const ssize_t written = pwrite64(descriptor, bytes, count, offset);
    // Large writes go from the start of a file to its end, so the stretch that this one completes is done
    // with.
    if (written > 0 && (offset + written) / stretch > offset / stretch) {
        sync_file_range(descriptor, offset / stretch * stretch, stretch, SYNC_FILE_RANGE_WRITE);
    }
    return written;
}

} // namespace

void startWritebackEarly() {
    if (sqlite3_vfs* system = sqlite3_vfs_find("unix")) {
        for (const char* name : {"pwrite", "pwrite64"}) {
            if (sizeof(off_t) == sizeof(off64_t) && system->xGetSystemCall(system, name) != nullptr) {
                system->xSetSystemCall(system, name, reinterpret_cast<sqlite3_syscall_ptr>(writeAt));
            }
        }
    }
}

#else

void startWritebackEarly() {}

#endif

} // namespace ks
