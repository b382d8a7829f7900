cmake_minimum_required(VERSION 3.25)
project(Kernelscope VERSION 0.1.0 LANGUAGES C CXX)

option(BUILD_TESTING "Build the tests" ON)

option(KERNELSCOPE_HARNESS_ONLY "Build only kernelscope-harness, for a GPU host" OFF)

if(KERNELSCOPE_HARNESS_ONLY)
    include(packaging/cmake/HarnessOnly.cmake)
    return()
endif()

include(packaging/cmake/Dependencies.cmake)
# Optional: -DCMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit=ON builds as on a machine without it.
find_package(CUDAToolkit 12)
include(packaging/cmake/BuildSettings.cmake)

add_subdirectory(models)
add_subdirectory(runner)
add_subdirectory(resources)
add_subdirectory(views)
add_subdirectory(app)
add_subdirectory(packaging)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
