#include "runner/harness/cuda/cupti_tracing.h"

#if __has_include(<cupti.h>)

#include "runner/harness/compiling.h"

#include <cupti.h>
#include <dlfcn.h>
#include <fmt/format.h>

#include <array>
#include <mutex>
#include <utility>

namespace ks::runner {
namespace {

constexpr std::size_t bufferBytes = std::size_t{1} << 20U;

/// CUPTI's callbacks take no context, and may come on a thread of its own.
struct Tracing {
    void* library = nullptr;
    decltype(&cuptiActivityGetNextRecord) nextRecord = nullptr;
    std::mutex mutex;
    std::vector<Activity> activities;
} tracing;

template <class Function>
Function find(const char* name) {
    void* symbol = dlsym(tracing.library, name);
    return symbol != nullptr ? reinterpret_cast<Function>(symbol)
                             : throw TracingError(fmt::format("CUPTI's library lacks {}", name));
}

#define CUPTI_FUNCTION(name) find<decltype(&(name))>(#name)

void checkCupti(CUptiResult result) {
    if (result != CUPTI_SUCCESS) {
        const char* text = nullptr;
        CUPTI_FUNCTION(cuptiGetResultString)(result, &text);
        throw TracingError(fmt::format("CUPTI failed with {}", text != nullptr ? text : "an unknown error"));
    }
}

/// The host's toolkit may not be the one that built this harness. These versions agree on the fields that are
/// read.
void* load() {
    const std::array majors{CUDA_VERSION / 1000, 13, 12};
    std::vector<std::filesystem::path> folders;
    if (const auto compiler = Compiler::find()) {
        for (const auto* folder : {"lib64", "extras/CUPTI/lib64", "lib"}) {
            folders.push_back(compiler->toolkit() / folder);
        }
    }
    folders.emplace_back();
    for (const auto& folder : folders) {
        for (const int major : majors) {
            if (void* library =
                    dlopen((folder / fmt::format("libcupti.so.{}", major)).c_str(), RTLD_NOW | RTLD_LOCAL)) {
                return library;
            }
        }
    }
    throw TracingError(
        "libcupti.so was not found. It comes with the CUDA Toolkit; put its folder in LD_LIBRARY_PATH");
}

/// Later versions of these records have the same fields first.
std::optional<Activity> activityOf(const CUpti_Activity* record) {
    switch (record->kind) {
    case CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL: {
        const auto* kernel = reinterpret_cast<const CUpti_ActivityKernel9*>(record);
        return Activity{kernel->name != nullptr ? kernel->name : "a kernel", kernel->start, kernel->end};
    }
    case CUPTI_ACTIVITY_KIND_MEMCPY: {
        const auto* copy = reinterpret_cast<const CUpti_ActivityMemcpy5*>(record);
        return Activity{fmt::format("a copy of {} bytes", std::uint64_t{copy->bytes}), copy->start,
                        copy->end};
    }
    case CUPTI_ACTIVITY_KIND_MEMSET: {
        const auto* set = reinterpret_cast<const CUpti_ActivityMemset4*>(record);
        return Activity{fmt::format("a memset of {} bytes", std::uint64_t{set->bytes}), set->start, set->end};
    }
    default:
        return std::nullopt;
    }
}

void giveBuffer(std::uint8_t** buffer, std::size_t* size, std::size_t* mostRecords) {
    *buffer = static_cast<std::uint8_t*>(std::calloc(bufferBytes, 1));
    *size = *buffer != nullptr ? bufferBytes : 0;
    *mostRecords = 0;
}

void takeBuffer(CUcontext /*context*/, std::uint32_t /*stream*/, std::uint8_t* buffer, std::size_t /*size*/,
                std::size_t filled) {
    const std::scoped_lock lock(tracing.mutex);
    for (CUpti_Activity* record = nullptr; tracing.nextRecord(buffer, filled, &record) == CUPTI_SUCCESS;) {
        if (auto activity = activityOf(record)) {
            tracing.activities.push_back(std::move(*activity));
        }
    }
    std::free(buffer);
}

} // namespace

void startCupti() {
    tracing.library = load();
    tracing.nextRecord = CUPTI_FUNCTION(cuptiActivityGetNextRecord);
    checkCupti(CUPTI_FUNCTION(cuptiActivityRegisterCallbacks)(giveBuffer, takeBuffer));
    for (const auto kind :
         {CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, CUPTI_ACTIVITY_KIND_MEMCPY, CUPTI_ACTIVITY_KIND_MEMSET}) {
        checkCupti(CUPTI_FUNCTION(cuptiActivityEnable)(kind));
    }
}

std::vector<Activity> takeCuptiActivities() {
    checkCupti(CUPTI_FUNCTION(cuptiActivityFlushAll)(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED));
    const std::scoped_lock lock(tracing.mutex);
    return std::exchange(tracing.activities, {});
}

} // namespace ks::runner

#else

namespace ks::runner {

void startCupti() {
    throw TracingError("this harness was built without CUPTI's headers. Install the whole CUDA Toolkit, and "
                       "build it again");
}

std::vector<Activity> takeCuptiActivities() {
    return {};
}

} // namespace ks::runner

#endif
