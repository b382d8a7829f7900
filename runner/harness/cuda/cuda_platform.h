#pragma once

#include "runner/harness/device.h"

namespace ks::runner {

class CudaPlatform final : public Platform {
public:
    std::string timer() const override { return "cuda_events"; }
    DeviceList devices() override;
    std::unique_ptr<Device> open(std::int64_t index) override;
};

} // namespace ks::runner
