#include "models/hardware/gpu_identity.h"

#include <gmock/gmock.h>

namespace ks::test {
namespace {

TEST(GpuIdentity, EachRowIsOneGpuAndNoOther) {
    const std::vector<std::vector<const char*>> gpus{
        {"B200", "NVIDIA B200", "nvidia_b200", "NVIDIA B200 180GB HBM3e", "B200 SXM 192 GB"},
        {"NVIDIA GB200"},
        {"NVIDIA B200 MIG 1g.23gb"},
        {"H100", "NVIDIA H100 80GB HBM3", "H100-SXM5-80GB", "H100 SXM"},
        {"NVIDIA H100 PCIe", "H100-PCIE-80GB"},
        {"NVIDIA H100 NVL"},
        {"a100", "NVIDIA_A100-SXM4-80GB"},
        {"NVIDIA A100-SXM4-40GB", "A100 40 GB"},
        {"NVIDIA A100-PCIE-40GB", "A100 40GB PCIe"},
        {"NVIDIA A100 80GB PCIe"},
        {"Tesla T4", "NVIDIA T4"},
        {"NVIDIA GeForce RTX 4090", "RTX 4090"},
        {"NVIDIA GeForce RTX 3050"},
        {"NVIDIA GeForce RTX 3050 6GB"},
        {"L4"},
        {"L40"},
        {"AMD Instinct MI300X OAM", "MI300X"}};
    for (const auto& one : gpus) {
        for (const auto& other : gpus) {
            for (const char* name : one) {
                EXPECT_EQ(isSameGpu(name, other.front()), &one == &other) << name << ", " << other.front();
                EXPECT_EQ(GpuId(GpuId(name).key()), GpuId(name)) << name;
            }
        }
    }
    EXPECT_FALSE(isSameGpu("", ""));
}

} // namespace
} // namespace ks::test
