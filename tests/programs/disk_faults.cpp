// Preloaded into a program, this counts the calls that change a file, and strikes at call number
// DISK_FAULT_AT. DISK_FAULT=kill writes half of that call and dies; DISK_FAULT=full lets no file grow from
// then on. Without a number, it says at the end how many calls there were.
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace {

std::atomic<long> calls = 0;

bool strikes() {
    const char* at = std::getenv("DISK_FAULT_AT");
    return ++calls >= (at != nullptr ? std::strtol(at, nullptr, 10) : 1L << 60);
}

bool kills() {
    const char* fault = std::getenv("DISK_FAULT");
    return fault != nullptr && std::string_view(fault) == "kill";
}

int mayDie() {
    return strikes() && kills() ? std::raise(SIGKILL) : 0;
}

/// Whether the write may go ahead.
bool admits(int file, const void* bytes, size_t count, off_t offset) {
    struct stat status {};
    if (file <= STDERR_FILENO || fstat(file, &status) != 0 || !S_ISREG(status.st_mode) || !strikes()) {
        return true;
    }
    if (kills()) {
        syscall(SYS_pwrite64, file, bytes, count / 2, offset);
        std::raise(SIGKILL);
    }
    errno = ENOSPC;
    return offset + static_cast<off_t>(count) <= status.st_size;
}

[[gnu::destructor]] void report() {
    if (std::getenv("DISK_FAULT_AT") == nullptr) {
        std::fprintf(stderr, "\ndisk calls: %ld\n", calls.load());
    }
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved ones.
extern "C" {

ssize_t write(int file, const void* bytes, size_t count) {
    return admits(file, bytes, count, lseek(file, 0, SEEK_CUR)) ? syscall(SYS_write, file, bytes, count) : -1;
}

ssize_t pwrite64(int file, const void* bytes, size_t count, off64_t offset) {
    return admits(file, bytes, count, offset) ? syscall(SYS_pwrite64, file, bytes, count, offset) : -1;
}

// What a killed program wrote survives without these, and the tests are quicker.
int fsync(int /*file*/) {
    return mayDie();
}

int fdatasync(int /*file*/) {
    return mayDie();
}

int ftruncate64(int file, off64_t length) noexcept {
    mayDie();
    return static_cast<int>(syscall(SYS_ftruncate, file, length));
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
