#pragma once

#include "models/base/byte_source.h"

namespace ks {

/// Unpacks gzip and zstd, told by their first bytes; anything else passes through. This is not left to
/// libarchive, which ignores a gzip's checksum and whatever follows its end.
std::unique_ptr<ByteSource> decompressed(std::unique_ptr<ByteSource> source);

/// Throws UnreadableInput if a small file would fill the memory.
void checkUnpackedSize(std::size_t packedBytes, std::size_t unpackedBytes);
[[noreturn]] void throwDamagedArchive(std::string_view cause);

} // namespace ks
