#include "runner/harness/cuda/cuda_platform.h"
#include "runner/harness/harness_main.h"

#include <cstdlib>

int main(int argc, char** argv) {
    // Loading a module on its first use can wait for the device, which would be waiting at the gate.
    setenv("CUDA_MODULE_LOADING", "EAGER", 0);
    // With this set, launching the gate would not return until the gate had timed out.
    unsetenv("CUDA_LAUNCH_BLOCKING");
    // Number the GPUs as nvidia-smi does.
    setenv("CUDA_DEVICE_ORDER", "PCI_BUS_ID", 0);

    ks::runner::CudaPlatform platform;
    return ks::runner::harnessMain(argc, argv, platform);
}
