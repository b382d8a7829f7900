# What packaging/build-harness builds: no Qt, no library and no readers.
include(packaging/cmake/HarnessDependencies.cmake)
find_package(CUDAToolkit 12 REQUIRED)
include(packaging/cmake/BuildSettings.cmake)

add_subdirectory(runner/plugin)
include(runner/harness/Standalone.cmake)
add_subdirectory(runner/harness/cuda)
install(TARGETS kernelscope-harness)
