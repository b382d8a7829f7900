# The kernels have code for every generation that this nvcc knows, so that no driver has to compile them.
# nvcc refuses a compiler newer than itself, so it uses the system's unless CMAKE_CUDA_HOST_COMPILER names one.
add_custom_command(OUTPUT own_kernels.o
    COMMAND "${CUDAToolkit_NVCC_EXECUTABLE}" -c -O2 -std=c++17 -arch=all-major -Wno-deprecated-gpu-targets
        -Xcompiler -fPIC,-Wall,-Wextra
        "$<$<BOOL:${CMAKE_COMPILE_WARNING_AS_ERROR}>:-Werror=all-warnings;-Xcompiler=-Werror>"
        "$<$<BOOL:${CMAKE_CUDA_HOST_COMPILER}>:-ccbin=${CMAKE_CUDA_HOST_COMPILER}>"
        "-I${PROJECT_SOURCE_DIR}" -MD -MF own_kernels.d -o own_kernels.o "${CMAKE_CURRENT_SOURCE_DIR}/own_kernels.cu"
    DEPENDS own_kernels.cu DEPFILE own_kernels.d COMMAND_EXPAND_LISTS VERBATIM)

kernelscope_program(kernelscope-harness kernelscope_harness_parts)
target_sources(kernelscope-harness PRIVATE
    cuda_platform.cpp cupti_tracing.cpp "${CMAKE_CURRENT_BINARY_DIR}/own_kernels.o")
target_link_libraries(kernelscope-harness PRIVATE CUDA::cudart_static)
# Where NVIDIA's installer puts CUPTI's headers. Other packages have them among the rest.
target_include_directories(kernelscope-harness SYSTEM PRIVATE "${CUDAToolkit_BIN_DIR}/../extras/CUPTI/include")
