#pragma once

namespace ks {

/// Has the system start writing to the disk what SQLite gives it, every few mebibytes, so that a large commit
/// finds little left to wait for. It is a hint, and every sync still happens. Call it once, before opening a
/// library. It does nothing outside Linux.
void startWritebackEarly();

} // namespace ks
