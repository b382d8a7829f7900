#include "models/base/text.h"
#include "runner/protocol/kernel_resources.h"
#include "tests/app/cli/cli_driver.h"
#include "tests/runner/toy_job.h"

#include <gmock/gmock.h>

#if __has_include(<cuda_occupancy.h>)
#include <cuda_occupancy.h>
#endif

namespace ks::test {
namespace {

using namespace runner;
using testing::HasSubstr;

TEST(Resources, ComeFromPtxasAndTheLaunchBounds) {
    ResourceReader reader;
    for (const auto line : split(R"(ptxas info    : 0 bytes gmem
ptxas info    : Compiling entry function '_ZN12_GLOBAL__N_14tileILi64EEEvPFvfE' for 'sm_100a'
ptxas info    : Function properties for _ZN12_GLOBAL__N_14tileILi64EEEvPFvfE
    96 bytes stack frame, 40 bytes spill stores, 44 bytes spill loads
ptxas info    : Used 168 registers, used 1 barriers, 96 bytes cumulative stack size, 49152 bytes smem
ptxas info    : Function properties for _Z6helperv
    8 bytes stack frame, 4 bytes spill stores, 4 bytes spill loads
ptxas info    : Compiling entry function 'plain' for 'sm_99'
ptxas info    : Used 8 registers
.entry _ZN12_GLOBAL__N_14tileILi64EEEvPFvfE(
.maxntid 32, 4, 1)",
                                 "\n")) {
        EXPECT_TRUE(reader.read(line)) << line;
    }
    EXPECT_FALSE(reader.read("ptxas warning : Local memory used"));
    EXPECT_FALSE(reader.read("ptxas info    : (C7510) Potential Performance Loss: wgmma is serialized"));
    EXPECT_THAT(reader.kernels(), testing::ElementsAre(KernelResources{"plain", "sm_99", 8},
                                                       KernelResources{"tile<64>", "sm_100a", 168, 40, 96,
                                                                       49152, 0.1875, 128, true}));
}

TEST(Resources, OccupancyIsAsTheToolkitCalculatesIt) {
#if __has_include(<cuda_occupancy.h>)
    for (const auto [architecture, threads, kibibytes] : {std::array{75, 1024, 64},
                                                          {80, 2048, 164},
                                                          {86, 1536, 100},
                                                          {89, 1536, 100},
                                                          {90, 2048, 228},
                                                          {100, 2048, 228},
                                                          {120, 1536, 100}}) {
        cudaOccDeviceProp device;
        device.computeMajor = architecture / 10;
        device.computeMinor = architecture % 10;
        device.maxThreadsPerBlock = 1024;
        device.maxThreadsPerMultiprocessor = threads;
        device.regsPerBlock = device.regsPerMultiprocessor = 65536;
        device.warpSize = 32;
        device.numSms = 1;
        device.sharedMemPerBlock = device.sharedMemPerBlockOptin = 49152;
        device.sharedMemPerMultiprocessor = static_cast<std::size_t>(kibibytes) * 1024;
        device.reservedSharedMemPerBlock = architecture >= 80 ? 1024 : 0;
        for (int registers = 8; registers <= 255; registers += 13) {
            for (const int shared : {0, 100, 5000, 20'000, 49'152}) {
                for (const int block : {32, 96, 100, 256, 640, 1024}) {
                    cudaOccFuncAttributes function;
                    function.maxThreadsPerBlock = 1024;
                    function.numRegs = registers;
                    function.sharedSizeBytes = static_cast<std::size_t>(shared);
                    const cudaOccDeviceState state;
                    cudaOccResult result{};
                    const auto error = cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &function,
                                                                               &state, block, 0);
                    if (error == CUDA_OCC_ERROR_UNKNOWN_DEVICE) {
                        GTEST_SKIP() << "This CUDA Toolkit doesn't know sm_" << architecture;
                    }
                    const int warps = result.activeBlocksPerMultiprocessor * ((block + 31) / 32);
                    ASSERT_EQ(occupancyOf({"", "sm_" + std::to_string(architecture), registers, 0, 0, shared},
                                          block),
                              warps * 32.0 / threads)
                        << architecture << ' ' << registers << ' ' << shared << ' ' << block;
                }
            }
        }
    }
#else
    GTEST_SKIP() << "The CUDA Toolkit is not installed";
#endif
}

TEST(Resources, StandBesideTheLastVersions) {
    CliDriver cli;
    const ToyJob job({Way::Right});
    const auto rerun = [&](const char* define) {
        EXPECT_EQ(cli.run({"rerun", job.request.folder, "--harness-path", job.request.target.harnessPath,
                           "-D", define}),
                  0);
        return cli.out;
    };
    EXPECT_THAT(rerun("TILE=2"), testing::Not(HasSubstr("was")));
    EXPECT_THAT(rerun("TILE=9"), HasSubstr("41 (was 34)"));
    EXPECT_THAT(rerun("TILE=9"), HasSubstr("41 (was 34)")) << "the same source is no new version";
    EXPECT_THAT(cli.err, HasSubstr("None of the job's files uses TILE"));
    EXPECT_THAT(cli.err, testing::Not(HasSubstr("ptxas info")));
}

} // namespace
} // namespace ks::test
