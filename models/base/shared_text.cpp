#include "models/base/shared_text.h"

#include <atomic>
#include <memory>
#include <new>

namespace ks {
namespace {

/// The start of a block. Each of its texts follows a Prefix.
struct Block {
    std::atomic<std::size_t> users = 1;
    std::size_t used = sizeof(Block);
};

struct Prefix {
    std::uint16_t distance; ///< From the block's start to the characters.
    std::uint16_t length;
};

constexpr std::size_t blockBytes = std::size_t{16} * 1024;
constexpr std::size_t longestInCompany = 512;

Block& blockOf(const char* characters) {
    Prefix prefix{};
    std::memcpy(&prefix, characters - sizeof prefix, sizeof prefix);
    return *std::launder(reinterpret_cast<Block*>(const_cast<char*>(characters - prefix.distance)));
}

void leave(Block* block) {
    if (block->users.fetch_sub(1, std::memory_order_acq_rel) == 1) {
        ::operator delete(block);
    }
}

/// A block that is being filled, which counts as one of its users.
using OpenBlock = std::unique_ptr<Block, decltype([](Block* block) { leave(block); })>;

OpenBlock openBlock(std::size_t bytes) {
    return OpenBlock(new (::operator new(bytes)) Block);
}

const char* append(Block& block, std::string_view text, std::uint16_t statedLength) {
    const Prefix prefix{static_cast<std::uint16_t>(block.used + sizeof prefix), statedLength};
    char* characters = reinterpret_cast<char*>(&block) + prefix.distance;
    std::memcpy(characters - sizeof prefix, &prefix, sizeof prefix);
    block.used = prefix.distance + text.copy(characters, text.size());
    block.users.fetch_add(1, std::memory_order_relaxed);
    return characters;
}

} // namespace

SharedText::SharedText(std::string_view text) {
    const std::size_t bytes = sizeof(Prefix) + text.size();
    if (text.size() > longestInCompany) {
        characters_ = append(*openBlock(sizeof(Block) + bytes), text, isLong);
        return;
    }
    thread_local OpenBlock current;
    if (!current || current->used + bytes > blockBytes) {
        current = openBlock(blockBytes);
    }
    characters_ = append(*current, text, static_cast<std::uint16_t>(text.size()));
}

SharedText::SharedText(const SharedText& other) noexcept : characters_(other.characters_) {
    if (!isNull()) {
        blockOf(characters_).users.fetch_add(1, std::memory_order_relaxed);
    }
}

std::size_t SharedText::longLength() const {
    return blockOf(characters_).used - sizeof(Block) - sizeof(Prefix);
}

void SharedText::release() noexcept {
    leave(&blockOf(characters_));
}

} // namespace ks
