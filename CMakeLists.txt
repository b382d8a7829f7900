cmake_minimum_required(VERSION 3.25)
project(Kernelscope VERSION 0.1.0 LANGUAGES C CXX)

option(BUILD_TESTING "Build the tests" ON)

include(packaging/cmake/Dependencies.cmake)
include(packaging/cmake/BuildSettings.cmake)

add_subdirectory(models)
add_subdirectory(resources)
add_subdirectory(views)
add_subdirectory(app)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
