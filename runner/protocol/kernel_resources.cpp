#include "runner/protocol/kernel_resources.h"

#include "models/base/text.h"

#include <cxxabi.h>

#include <algorithm>
#include <memory>

namespace ks::runner {
namespace {

constexpr std::int64_t warpThreads = 32;
constexpr std::int64_t maxBlockThreads = 1024;

struct Multiprocessor {
    std::int64_t architecture;
    std::int64_t warps;
    std::int64_t blocks;
    std::int64_t sharedKibibytes;
};

constexpr auto multiprocessors = std::to_array<Multiprocessor>({{70, 64, 32, 96},
                                                                {75, 32, 16, 64},
                                                                {80, 64, 32, 164},
                                                                {86, 48, 16, 100},
                                                                {87, 48, 16, 164},
                                                                {89, 48, 24, 100},
                                                                {90, 64, 32, 228},
                                                                {100, 64, 32, 228},
                                                                {103, 64, 32, 228},
                                                                {110, 48, 24, 228},
                                                                {120, 48, 24, 100},
                                                                {121, 48, 24, 100}});

std::int64_t roundedUp(std::int64_t value, std::int64_t step) {
    return (value + step - 1) / step * step;
}

/// The number before `unit`, as in `Used 32 registers, 128 bytes smem`. 0 without one.
std::int64_t amountIn(std::string_view line, std::string_view unit) {
    const auto at = line.find(unit);
    const auto amount =
        at == std::string_view::npos ? 0 : parseInteger(split(line.substr(0, at), " ").back());
    return std::clamp<std::int64_t>(amount.value_or(0), 0, std::int64_t{1} << 40U);
}

/// Without its result, its parameters and any anonymous namespace.
std::string plainName(const std::string& symbol) {
    const std::unique_ptr<char, decltype(&std::free)> demangled(
        symbol.starts_with("_Z") ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr) : nullptr,
        std::free);
    if (!demangled) {
        return symbol;
    }
    auto name = replaced(demangled.get(), "(anonymous namespace)::", "");
    for (int depth = 0; depth > 0 || name.ends_with(')');) {
        depth += name.back() == ')' ? 1 : name.back() == '(' ? -1 : 0;
        name.pop_back();
    }
    return name.starts_with("void ") ? name.substr(5) : name;
}

} // namespace

std::optional<double> occupancyOf(const KernelResources& kernel, std::int64_t blockThreads) {
    std::string number = kernel.architecture;
    std::erase_if(number, [](char c) { return !isDigit(c); });
    const auto* sm = std::ranges::find(multiprocessors, parseInteger(number), &Multiprocessor::architecture);
    if (sm == multiprocessors.end()) {
        return std::nullopt;
    }
    const std::int64_t blockWarps = roundedUp(blockThreads, warpThreads) / warpThreads;
    // Each quarter of an SM has 16,384 registers, and gives them to a warp 256 at a time.
    const std::int64_t warpRegisters =
        roundedUp(std::max<std::int64_t>(kernel.registers, 1) * warpThreads, 256);
    const std::int64_t warps = std::min(sm->warps, 16'384 / warpRegisters * 4);
    // From Ampere on, the driver takes 1 KiB for each block.
    const std::int64_t shared = sm->architecture >= 80 ? roundedUp(kernel.sharedBytes + 1024, 128)
                                                       : roundedUp(kernel.sharedBytes, 256);
    const std::int64_t blocks = std::min(
        {sm->blocks, warps / blockWarps, sm->sharedKibibytes * 1024 / std::max<std::int64_t>(shared, 1)});
    return static_cast<double>(blocks * blockWarps) / static_cast<double>(sm->warps);
}

bool ResourceReader::read(std::string_view line) {
    line = trimmed(line);
    if (line.starts_with(".entry ") || (line.starts_with('.') && contains(line, " .entry "))) {
        entry_ = split(split(line, " ").back(), "(").front();
    } else if (line.starts_with(".maxntid ") || line.starts_with(".reqntid ")) {
        std::int64_t threads = 1;
        for (const auto size : split(line.substr(line.find(' ')), ",")) {
            threads *= std::clamp<std::int64_t>(parseInteger(trimmed(size)).value_or(1), 1, maxBlockThreads);
            threads = std::min(threads, maxBlockThreads);
        }
        launchBounds_[entry_] = threads;
    } else if (contains(line, " bytes stack frame, ") && isDigit(line.front())) {
        if (describesCurrent_) {
            current_->stackBytes = amountIn(line, " bytes stack frame");
            current_->spillBytes = amountIn(line, " bytes spill stores");
        }
    } else if (!line.starts_with("ptxas info") || contains(line, "Potential Performance Loss")) {
        return false;
    } else if (const auto quoted = split(line, "'"); quoted.size() == 5 && contains(line, "entry function")) {
        const std::pair<std::string, std::string> key(quoted[1], quoted[3]);
        current_ = &(kernels_[key] = {key.first, key.second});
    } else if (current_ != nullptr && contains(line, "Function properties for ")) {
        describesCurrent_ = split(line, " ").back() == current_->name;
    } else if (current_ != nullptr && contains(line, ": Used ")) {
        current_->registers = amountIn(line, " registers");
        current_->sharedBytes = amountIn(line, " bytes smem");
    }
    return true;
}

std::vector<KernelResources> ResourceReader::kernels() const {
    std::vector<KernelResources> all;
    for (auto [key, kernel] : kernels_) {
        const auto bound = launchBounds_.find(kernel.name);
        kernel.blockIsStated = bound != launchBounds_.end();
        for (std::int64_t threads = warpThreads; threads <= maxBlockThreads; threads += warpThreads) {
            const std::int64_t size = kernel.blockIsStated ? bound->second : threads;
            if (const auto share = occupancyOf(kernel, size); share > kernel.occupancy) {
                kernel.occupancy = share;
                kernel.blockThreads = size;
            }
        }
        kernel.name = plainName(kernel.name);
        all.push_back(std::move(kernel));
    }
    std::ranges::stable_sort(all, {}, &KernelResources::name);
    return all;
}

} // namespace ks::runner
