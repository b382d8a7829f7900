#pragma once

namespace ks {

/// POSIX drops all of a process's locks on a file when any part of it closes that file, as a file dialog does
/// when it looks at each file's type. Another program would then take the library for unused, and delete its
/// log. So SQLite is made to take locks that belong to an open file, which only SQLite itself can drop.
/// Call it before opening a library. It does nothing on systems that lack such locks.
void protectFileLocks();

} // namespace ks
