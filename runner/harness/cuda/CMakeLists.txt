# The one kernel has code for every generation that this nvcc knows, so that no driver has to compile it.
add_custom_command(OUTPUT gate.o
    COMMAND "${CUDAToolkit_NVCC_EXECUTABLE}" -c -O2 -std=c++17 -arch=all-major -Wno-deprecated-gpu-targets
        -Werror all-warnings -Xcompiler -fPIC,-Wall,-Wextra,-Werror -ccbin "${CMAKE_CXX_COMPILER}"
        "-I${PROJECT_SOURCE_DIR}" -o gate.o "${CMAKE_CURRENT_SOURCE_DIR}/gate.cu"
    DEPENDS gate.cu gate.h VERBATIM)

kernelscope_library(cuda PCH std PUBLIC kernelscope_harness PRIVATE CUDA::cudart_static)
target_sources(kernelscope_cuda PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/gate.o")
kernelscope_program(kernelscope-harness kernelscope_cuda)
