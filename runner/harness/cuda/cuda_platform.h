#pragma once

#include "runner/harness/device.h"

namespace ks::runner {

class CudaPlatform final : public Platform {
public:
    DeviceList devices() override;
    std::unique_ptr<Device> open(std::int64_t index) override;
};

} // namespace ks::runner
