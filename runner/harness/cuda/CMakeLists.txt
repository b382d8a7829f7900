# The kernels have code for every generation that this nvcc knows, so that no driver has to compile them.
add_custom_command(OUTPUT own_kernels.o
    COMMAND "${CUDAToolkit_NVCC_EXECUTABLE}" -c -O2 -std=c++17 -arch=all-major -Wno-deprecated-gpu-targets
        -Werror all-warnings -Xcompiler -fPIC,-Wall,-Wextra,-Werror -ccbin "${CMAKE_CXX_COMPILER}"
        "-I${PROJECT_SOURCE_DIR}" -MD -MF own_kernels.d -o own_kernels.o "${CMAKE_CURRENT_SOURCE_DIR}/own_kernels.cu"
    DEPENDS own_kernels.cu DEPFILE own_kernels.d VERBATIM)

kernelscope_library(cuda PCH std PUBLIC kernelscope_harness PRIVATE CUDA::cudart_static ${CMAKE_DL_LIBS})
target_sources(kernelscope_cuda PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/own_kernels.o")
# Where NVIDIA's installer puts CUPTI's headers. Other packages have them among the rest.
target_include_directories(kernelscope_cuda SYSTEM PRIVATE "${CUDAToolkit_BIN_DIR}/../extras/CUPTI/include")
kernelscope_program(kernelscope-harness kernelscope_cuda)
