# Tests that start the real command line, to kill it, starve it or change its surroundings.
add_library(disk_faults MODULE disk_faults.cpp)
target_compile_options(disk_faults PRIVATE ${KERNELSCOPE_WARNINGS} -fno-sanitize=all)

add_library(program_support STATIC program.cpp)
target_link_libraries(program_support PUBLIC kernelscope_support)
target_compile_options(program_support PRIVATE ${KERNELSCOPE_WARNINGS} -O0)
target_compile_definitions(program_support PRIVATE
    COMMAND_LINE="$<TARGET_FILE:kernelscope-cli>" DISK_FAULTS="$<TARGET_FILE:disk_faults>")
add_dependencies(program_support kernelscope-cli disk_faults)

file(GLOB program_tests CONFIGURE_DEPENDS *_test.cpp)
add_executable(program_tests ${program_tests})
target_link_libraries(program_tests PRIVATE
    program_support kernelscope_online_commands GTest::gmock_main SQLiteCpp PkgConfig::Sqlite PkgConfig::Zstd)
target_compile_options(program_tests PRIVATE ${KERNELSCOPE_WARNINGS} -O0)
target_precompile_headers(program_tests PRIVATE ${KERNELSCOPE_STD_HEADERS} <gmock/gmock.h> <nlohmann/json.hpp>)
gtest_discover_tests(program_tests DISCOVERY_TIMEOUT 60 WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
