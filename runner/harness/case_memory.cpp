#include "runner/harness/case_memory.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks::runner {
namespace {

constexpr std::size_t alignment = 256;
/// As on the leaderboard, a move is of 1 to 8 such steps.
constexpr std::size_t mostSteps = 8;
constexpr std::uint8_t guardValue = 0xA5;

} // namespace

std::vector<std::byte*> addressesOf(std::vector<Bytes>& tensors) {
    std::vector<std::byte*> addresses(tensors.size());
    std::ranges::transform(tensors, addresses.begin(), [](Bytes& bytes) { return bytes.data(); });
    return addresses;
}

Filling fillingOf(const Tensor& tensor, std::byte* data, std::uint64_t seed) {
    return {
        data,
        tensor.dtype->format,
        tensor.values(),
        static_cast<std::size_t>(tensor.shape.empty() ? 1 : std::max<std::int64_t>(tensor.shape.back(), 1)),
        tensor.fill,
        tensor.fillParameters[0],
        tensor.fillParameters[1],
        seed};
}

CaseMemory::CaseMemory(Device& device, const ResolvedCase& item, std::size_t moves, std::uint64_t seed)
    : device_(device), item_(item), slack_(moves * mostSteps * alignment),
      guardBytes_(moves > 0 ? 256 * alignment : 0), seed_(seed) {
    for (const auto& input : item.inputs) {
        originals_.push_back(device.allocate(input.bytes()));
        first_.inputs.push_back(device.allocate(input.bytes() + slack_));
        // So that what is read past an input's end spoils the output.
        device.fill(first_.inputs.back(), input.dtype->poison(), input.bytes() + slack_);
    }
    for (const auto& output : item.outputs) {
        first_.outputs.push_back(device.allocate(output.bytes() + slack_ + 2 * guardBytes_) + guardBytes_);
        guarded_.push_back({output.name, first_.outputs.back(), output.bytes()});
        expected_.push_back(device.allocate(output.bytes()));
        tallies_.push_back(reinterpret_cast<Tally*>(device.allocate(device.workers() * sizeof(Tally))));
    }
}

void CaseMemory::fillGuards(const Guarded& one) {
    device_.fill(one.data - guardBytes_, guardValue, guardBytes_);
    device_.fill(one.data + one.bytes, guardValue, guardBytes_);
}

std::byte* CaseMemory::addWorkspace(std::size_t bytes) {
    std::byte* data = device_.allocate(bytes + 2 * guardBytes_) + guardBytes_;
    fillGuards(guarded_.emplace_back(Guarded{"the workspace", data, bytes}));
    device_.fill(data, 0, bytes);
    device_.wait();
    return data;
}

void CaseMemory::generateInputs(std::uint64_t seed) {
    for (std::size_t i = 0; i < originals_.size(); ++i) {
        device_.generate(fillingOf(item_.inputs[i], originals_[i], seedFrom(seed, i)));
    }
    device_.wait();
}

std::vector<Bytes> CaseMemory::downloadInputs() {
    std::vector<Bytes> inputs(originals_.size());
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        inputs[i].resize(item_.inputs[i].bytes());
        device_.copy(inputs[i].data(), originals_[i], inputs[i].size());
    }
    device_.wait();
    return inputs;
}

void CaseMemory::uploadInputs(const std::vector<Bytes>& inputs) {
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        device_.copy(originals_[i], inputs[i].data(), inputs[i].size());
    }
    device_.wait();
}

Addresses CaseMemory::stage(Outputs outputs) {
    offset_ += (1 + seedFrom(seed_, staged_++) % mostSteps) * alignment;
    offset_ = offset_ <= slack_ ? offset_ : 0;
    Addresses addresses = first_;
    for (std::size_t i = 0; i < originals_.size(); ++i) {
        addresses.inputs[i] += offset_;
        device_.copy(addresses.inputs[i], originals_[i], item_.inputs[i].bytes());
    }
    for (std::size_t i = 0; i < expected_.size(); ++i) {
        guarded_[i].data = addresses.outputs[i] += offset_;
        fillGuards(guarded_[i]);
        device_.fill(guarded_[i].data, outputs == Outputs::Zeroed ? 0 : item_.outputs[i].dtype->poison(),
                     guarded_[i].bytes);
    }
    return addresses;
}

void CaseMemory::expectStaged() {
    for (std::size_t i = 0; i < expected_.size(); ++i) {
        device_.copy(expected_[i], guarded_[i].data, guarded_[i].bytes);
    }
    device_.wait();
}

void CaseMemory::expect(const std::vector<Bytes>& outputs) {
    for (std::size_t i = 0; i < expected_.size(); ++i) {
        device_.copy(expected_[i], outputs[i].data(), outputs[i].size());
    }
    device_.wait();
}

void CaseMemory::compare() {
    for (std::size_t i = 0; i < expected_.size(); ++i) {
        device_.compare(comparingOf(item_.outputs[i], guarded_[i].data, expected_[i], item_.tolerance),
                        tallies_[i]);
    }
}

std::vector<Agreement> CaseMemory::agreements() {
    std::vector<Agreement> all;
    std::vector<Tally> shares(device_.workers());
    for (std::size_t i = 0; i < expected_.size(); ++i) {
        device_.copy(reinterpret_cast<std::byte*>(shares.data()),
                     reinterpret_cast<const std::byte*>(tallies_[i]), shares.size() * sizeof(Tally));
        device_.wait();
        Tally tally;
        for (const auto& share : shares) {
            tally.add(share);
        }
        all.push_back(agreementOf(item_.outputs[i], tally, item_.tolerance));
    }
    return all;
}

std::optional<std::string> CaseMemory::touchedGuard() {
    const auto touched = [](std::byte value) { return value != std::byte{guardValue}; };
    Bytes before(guardBytes_);
    Bytes after(guardBytes_);
    for (const auto& [name, data, bytes] : guarded_) {
        device_.copy(before.data(), data - guardBytes_, guardBytes_);
        device_.copy(after.data(), data + bytes, guardBytes_);
        device_.wait();
        if (const auto found = std::ranges::find_if(after, touched); found != after.end()) {
            return fmt::format("byte {} after the end of {}", found - after.begin() + 1, name);
        }
        if (const auto found = std::ranges::find_if(before, touched); found != before.end()) {
            return fmt::format(
                "byte {} before the start of {}. Outputs move between calls, so keep no address",
                before.end() - found, name);
        }
    }
    return std::nullopt;
}

} // namespace ks::runner
