#pragma once

#include "models/formats/byte_source.h"

namespace ks {

/// Unpacks gzip and zstd, told by their first bytes; anything else passes through.
std::unique_ptr<ByteSource> decompressed(std::unique_ptr<ByteSource> source);

} // namespace ks
