# A harness around a scripted device, and plug-ins for it, so that all but CUDA itself runs without a GPU.
add_executable(scripted-harness scripted/scripted_harness.cpp)
target_link_libraries(scripted-harness PRIVATE kernelscope_harness_parts)
add_library(toy_kernel MODULE scripted/toy_kernel.cpp)
add_library(toy_reference MODULE scripted/toy_reference.c)
foreach(target scripted-harness toy_kernel)
    target_compile_options(${target} PRIVATE ${KERNELSCOPE_WARNINGS} -O0)
endforeach()
target_compile_options(toy_reference PRIVATE -std=c99 -Wall -Wextra -Wpedantic -Wconversion)

add_library(runner_support STATIC toy_job.cpp servers.cpp)
target_link_libraries(runner_support PUBLIC kernelscope_support kernelscope_jobs)
target_compile_options(runner_support PRIVATE ${KERNELSCOPE_WARNINGS} -O0)
target_compile_definitions(runner_support PRIVATE
    SCRIPTED_HARNESS="$<TARGET_FILE:scripted-harness>"
    TOY_KERNEL="$<TARGET_FILE:toy_kernel>" TOY_REFERENCE="$<TARGET_FILE:toy_reference>")
add_dependencies(runner_support scripted-harness toy_kernel toy_reference)
if(TARGET kernelscope-harness)
    add_dependencies(runner_support kernelscope-harness)
endif()

file(GLOB runner_tests CONFIGURE_DEPENDS *_test.cpp)
add_executable(runner_tests ${runner_tests})
target_link_libraries(runner_tests PRIVATE runner_support kernelscope_online_commands kernelscope_harness GTest::gmock_main)
target_compile_options(runner_tests PRIVATE ${KERNELSCOPE_WARNINGS} -O0)
target_precompile_headers(runner_tests PRIVATE ${KERNELSCOPE_STD_HEADERS} <gmock/gmock.h> <nlohmann/json.hpp>)
list(JOIN CUDAToolkit_INCLUDE_DIRS "' -I'" cuda_includes)
set(emulated "${CMAKE_CURRENT_SOURCE_DIR}/emulated")
set_source_files_properties(cuda_test.cpp PROPERTIES COMPILE_DEFINITIONS
    "EMULATING_COMPILER=\"'${CMAKE_CXX_COMPILER}' -std=c++20 -O1 -fno-strict-aliasing -shared -fPIC -I. \
-I'${PROJECT_SOURCE_DIR}' -I'${emulated}' -I'${cuda_includes}' -include '${emulated}/cuda_on_host.h'\"")
set_property(SOURCE cuda_test.cpp APPEND PROPERTY COMPILE_DEFINITIONS
    RELEASED_JOB="${PROJECT_SOURCE_DIR}/tests/fixtures/schema-2/job.tar.gz")
if(CUDAToolkit_FOUND)
    target_include_directories(runner_tests SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
endif()
gtest_discover_tests(runner_tests DISCOVERY_TIMEOUT 60)
