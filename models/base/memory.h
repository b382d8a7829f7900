#pragma once

namespace ks {

/// After work that borrowed much. The allocator would otherwise keep it for as long as the window is open.
void returnFreedMemory();

} // namespace ks
