#include "runner/harness/cuda/cuda_platform.h"

#include "runner/harness/cuda/cupti_tracing.h"
#include "runner/harness/cuda/own_kernels.h"

#include <cuda_profiler_api.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>

namespace ks::runner {
namespace {

constexpr std::uint64_t gateTimeLimitNs = 3'000'000'000;

void check(cudaError_t error) {
    if (error != cudaSuccess) {
        throw DeviceError(fmt::format("{} ({})", cudaGetErrorString(error), cudaGetErrorName(error)),
                          error == cudaErrorMemoryAllocation ? DeviceError::Cause::OutOfMemory
                          : error == cudaErrorLaunchTimeout  ? DeviceError::Cause::Watchdog
                                                             : DeviceError::Cause::Other);
    }
}

/// Nothing is given back: a process measures one case, and after a fault its context takes no more calls.
class CudaDevice final : public Device {
public:
    explicit CudaDevice(int index) {
        check(cudaSetDevice(index));
        // A blocking stream, so that work on the default stream falls between the events too.
        check(cudaStreamCreate(&stream_));
        check(cudaEventCreate(&start_));
        check(cudaEventCreate(&stop_));

        const auto attribute = [index](cudaDeviceAttr name) {
            int value = 0;
            check(cudaDeviceGetAttribute(&value, name, index));
            return static_cast<unsigned>(value);
        };
        blocks_ = 4 * attribute(cudaDevAttrMultiProcessorCount);
        linesCanPersist_ = attribute(cudaDevAttrMaxPersistingL2CacheSize) > 0;
        sweepBytes_ = 2 * std::size_t{attribute(cudaDevAttrL2CacheSize)};
        sweep_ = allocate(sweepBytes_);

        void* onHost = nullptr;
        void* onDevice = nullptr;
        check(cudaHostAlloc(&onHost, sizeof(Mailbox), cudaHostAllocMapped));
        check(cudaHostGetDevicePointer(&onDevice, onHost, 0));
        mailbox_ = new (onHost) Mailbox{.gateOpen = 1};
        mailboxOnDevice_ = static_cast<Mailbox*>(onDevice);
    }

    std::byte* allocate(std::size_t bytes) override {
        void* memory = nullptr;
        check(cudaMalloc(&memory, std::max<std::size_t>(bytes, 1)));
        return static_cast<std::byte*>(memory);
    }
    void* stream() override { return stream_; }
    std::size_t workers() const override { return std::size_t{blocks_} * workersOfBlock; }

    void copy(std::byte* to, const std::byte* from, std::size_t bytes) override {
        if (bytes > 0) {
            check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream_));
        }
    }
    void fill(std::byte* to, std::uint8_t value, std::size_t bytes) override {
        if (bytes > 0) {
            check(cudaMemsetAsync(to, value, bytes, stream_));
        }
    }
    void generate(const Filling& filling) override { check(launchFilling(stream_, blocks_, filling)); }
    void compare(const Comparing& comparing, Tally* tallies) override {
        check(launchComparing(stream_, blocks_, comparing, tallies));
    }
    void clearCache() override { check(launchClearing(stream_, blocks_, sweep_, sweepBytes_)); }
    void readClock() override { check(launchClockReading(stream_, mailboxOnDevice_)); }
    void startTimer() override { check(cudaEventRecord(start_, stream_)); }
    void stopTimer() override { check(cudaEventRecord(stop_, stream_)); }

    void closeGate() override {
        mailbox_->gateOpen = 0;
        mailbox_->gateTimedOut = 0;
        std::atomic_thread_fence(std::memory_order_seq_cst);
        check(launchGate(stream_, mailboxOnDevice_, gateTimeLimitNs));
    }
    void openGate() noexcept override {
        std::atomic_thread_fence(std::memory_order_seq_cst);
        mailbox_->gateOpen = 1;
    }

    void wait() override { check(cudaDeviceSynchronize()); }

    void resetPersistingLines() override {
        if (linesCanPersist_) {
            check(cudaCtxResetPersistingL2Cache());
        }
    }

    bool gateTimedOut() override { return mailbox_->gateTimedOut != 0; }
    double elapsedNs() override {
        float milliseconds = 0;
        check(cudaEventElapsedTime(&milliseconds, start_, stop_));
        return std::round(static_cast<double>(milliseconds) * 1e6);
    }

    double clockMhz() override {
        return 1000 * static_cast<double>(mailbox_->clockCycles) / static_cast<double>(mailbox_->clockNs);
    }

    void setProfiling(bool on) override { check(on ? cudaProfilerStart() : cudaProfilerStop()); }
    void startTracing() override { startCupti(); }
    std::vector<Activity> takeActivities() override { return takeCuptiActivities(); }

private:
    unsigned blocks_ = 0;
    bool linesCanPersist_ = false;
    cudaStream_t stream_ = nullptr;
    cudaEvent_t start_ = nullptr;
    cudaEvent_t stop_ = nullptr;
    std::byte* sweep_ = nullptr;
    std::size_t sweepBytes_ = 0;
    Mailbox* mailbox_ = nullptr;
    Mailbox* mailboxOnDevice_ = nullptr;
};

std::string whyNone(cudaError_t error) {
    // An absent driver and an old one give the same error; only the version tells them apart.
    int driver = 0;
    if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0) {
        return "No NVIDIA driver is installed. Install one, or run on another machine through SSH or Slurm";
    }
    if (error == cudaErrorInsufficientDriver) {
        return fmt::format("The driver supports CUDA {}.{}, but the harness was built with {}.{}. Update the "
                           "driver, or build with an older CUDA Toolkit",
                           driver / 1000, driver % 1000 / 10, CUDART_VERSION / 1000,
                           CUDART_VERSION % 1000 / 10);
    }
    if (error == cudaSuccess || error == cudaErrorNoDevice) {
        return "The driver shows no GPU. Check CUDA_VISIBLE_DEVICES, and under Slurm ask for one with "
               "--gpus=1";
    }
    return fmt::format("CUDA can't start: {}", cudaGetErrorString(error));
}

DeviceInfo infoOf(int index) {
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, index));
    DeviceInfo info{.index = index,
                    .name = properties.name,
                    .architecture = fmt::format("sm_{}{}", properties.major, properties.minor),
                    .memoryBytes = static_cast<std::int64_t>(properties.totalGlobalMem)};
    std::array<char, 32> bus{};
    if (cudaDeviceGetPCIBusId(bus.data(), static_cast<int>(bus.size()), index) == cudaSuccess) {
        info.pciBusId = bus.data();
    }
    if (const auto reading = askSmi(info)) {
        info.driver = reading->device.driver;
        info.maxClockMhz = reading->device.maxClockMhz;
    }
    return info;
}

} // namespace

DeviceList CudaPlatform::devices() {
    int count = 0;
    const cudaError_t error = cudaGetDeviceCount(&count);
    if (error != cudaSuccess || count == 0) {
        return {.reason = whyNone(error)};
    }
    try {
        DeviceList list;
        for (int index = 0; index < count; ++index) {
            list.devices.push_back(infoOf(index));
        }
        return list;
    } catch (const DeviceError& failure) {
        return {.reason = fmt::format("CUDA can't describe the GPUs: {}", failure.what())};
    }
}

std::unique_ptr<Device> CudaPlatform::open(std::int64_t index) {
    return std::make_unique<CudaDevice>(static_cast<int>(index));
}

} // namespace ks::runner
