#include "runner/harness/case_memory.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks::runner {
namespace {

constexpr std::size_t alignment = 256;
constexpr std::size_t guardBytes = 256 * alignment;
constexpr std::uint8_t guardValue = 0xA5;

} // namespace

CaseMemory::CaseMemory(Device& device, const ResolvedCase& item, std::size_t runs)
    : device_(device), item_(item), places_(runs) {
    for (const auto& input : item.inputs) {
        const std::size_t bytes = input.bytes() + places_ * alignment;
        originals_.push_back(device.allocate(input.bytes()));
        first_.inputs.push_back(device.allocate(bytes));
        // So that what is read past an input's end spoils the output.
        device.fill(first_.inputs.back(), input.dtype->poison(), bytes);
    }
    for (const auto& output : item.outputs) {
        first_.outputs.push_back(allocateGuarded(output.name, output.bytes()));
        kept_.push_back(device.allocate(output.bytes()));
    }
}

std::byte* CaseMemory::allocateGuarded(const std::string& name, std::size_t bytes) {
    std::byte* data = device_.allocate(bytes + 2 * guardBytes) + guardBytes;
    device_.fill(data - guardBytes, guardValue, guardBytes);
    device_.fill(data + bytes, guardValue, guardBytes);
    guarded_.push_back({name, data, bytes});
    return data;
}

std::byte* CaseMemory::addWorkspace(std::size_t bytes) {
    std::byte* data = allocateGuarded("the workspace", bytes);
    device_.fill(data, 0, bytes);
    device_.wait();
    return data;
}

void CaseMemory::upload(const std::vector<Bytes>& inputs) {
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        device_.copy(originals_[i], inputs[i].data(), inputs[i].size());
    }
    device_.wait();
}

Addresses CaseMemory::stage() {
    Addresses addresses = first_;
    const std::size_t offset = staged_++ % places_ * alignment;
    for (std::size_t i = 0; i < originals_.size(); ++i) {
        addresses.inputs[i] += offset;
        device_.copy(addresses.inputs[i], originals_[i], item_.inputs[i].bytes());
    }
    for (std::size_t i = 0; i < kept_.size(); ++i) {
        device_.fill(addresses.outputs[i], item_.outputs[i].dtype->poison(), item_.outputs[i].bytes());
    }
    return addresses;
}

void CaseMemory::keepOutputs() {
    for (std::size_t i = 0; i < kept_.size(); ++i) {
        device_.copy(kept_[i], first_.outputs[i], item_.outputs[i].bytes());
    }
}

std::vector<Bytes> CaseMemory::keptOutputs() {
    std::vector<Bytes> outputs(kept_.size());
    for (std::size_t i = 0; i < kept_.size(); ++i) {
        outputs[i].resize(item_.outputs[i].bytes());
        device_.copy(outputs[i].data(), kept_[i], outputs[i].size());
    }
    device_.wait();
    return outputs;
}

std::optional<std::string> CaseMemory::touchedGuard() {
    const auto touched = [](std::byte value) { return value != std::byte{guardValue}; };
    Bytes before(guardBytes);
    Bytes after(guardBytes);
    for (const auto& [name, data, bytes] : guarded_) {
        device_.copy(before.data(), data - guardBytes, guardBytes);
        device_.copy(after.data(), data + bytes, guardBytes);
        device_.wait();
        if (const auto found = std::ranges::find_if(after, touched); found != after.end()) {
            return fmt::format("byte {} after the end of {}", found - after.begin() + 1, name);
        }
        if (const auto found = std::ranges::find_if(before, touched); found != before.end()) {
            return fmt::format("byte {} before the start of {}", before.end() - found, name);
        }
    }
    return std::nullopt;
}

} // namespace ks::runner
