#include "models/library/file_locks.h"

#include <fcntl.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdarg>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

namespace ks {
namespace {

#ifdef F_OFD_SETLK

using FileId = std::pair<dev_t, ino_t>;

/// SQLite counts on its locks being the process's, whichever descriptor took them. So each file has one
/// descriptor of ours that holds them all.
struct Holders {
    std::mutex mutex;
    std::map<FileId, int> byFile;
    pid_t process = getpid();

    /// A forked child must not share its parent's.
    void leaveParents() {
        if (std::exchange(process, getpid()) != process) {
            for (const auto& entry : std::exchange(byFile, {})) {
                close(entry.second);
            }
        }
    }
};

Holders& holders() {
    static auto* const all = new Holders; // Never freed, as a library may be closed while the program exits.
    return *all;
}

std::optional<FileId> idOf(int descriptor) {
    struct stat status {};
    return fstat(descriptor, &status) == 0 ? std::optional(FileId(status.st_dev, status.st_ino))
                                           : std::nullopt;
}

int lockFile(int descriptor, int command, struct flock* range) {
    const auto id = idOf(descriptor);
    if (!id) {
        return -1;
    }
    const std::lock_guard guard(holders().mutex);
    holders().leaveParents();
    auto holder = holders().byFile.find(*id);
    if (holder == holders().byFile.end()) {
        // Opened anew, as this descriptor may be for reading only and the next for writing.
        int own = open(("/proc/self/fd/" + std::to_string(descriptor)).c_str(), O_RDWR | O_CLOEXEC);
        own = own >= 0 ? own : fcntl(descriptor, F_DUPFD_CLOEXEC, 3);
        if (own < 0) {
            return -1;
        }
        holder = holders().byFile.emplace(*id, own).first;
    }
    range->l_pid = 0;
    return fcntl(holder->second, command == F_GETLK ? F_OFD_GETLK : F_OFD_SETLK, range);
}

int control(int descriptor, int command, ...) {
    // Like the C library, it takes the argument as a word, whatever its type.
    std::va_list arguments;
    va_start(arguments, command);
    void* argument = va_arg(arguments, void*);
    va_end(arguments);
    return command == F_GETLK || command == F_SETLK
               ? lockFile(descriptor, command, static_cast<struct flock*>(argument))
               : fcntl(descriptor, command, argument);
}

/// When SQLite closes a file it means to drop the locks, as under POSIX.
int closeFile(int descriptor) {
    if (const auto id = idOf(descriptor)) {
        const std::lock_guard guard(holders().mutex);
        holders().leaveParents();
        if (const auto holder = holders().byFile.extract(*id)) {
            struct flock all {
                .l_type = F_UNLCK, .l_whence = SEEK_SET
            };
            fcntl(holder.mapped(), F_OFD_SETLK, &all);
            close(holder.mapped());
        }
    }
    return close(descriptor);
}

#endif

} // namespace

void protectFileLocks() {
#ifdef F_OFD_SETLK
    static std::once_flag once;
    std::call_once(once, [] {
        sqlite3_vfs* system = sqlite3_vfs_find("unix");
        if (system != nullptr &&
            system->xSetSystemCall(system, "close", reinterpret_cast<sqlite3_syscall_ptr>(closeFile)) ==
                SQLITE_OK) {
            system->xSetSystemCall(system, "fcntl", reinterpret_cast<sqlite3_syscall_ptr>(control));
        }
    });
#endif
}

} // namespace ks
