option(KERNELSCOPE_LIBFUZZER "Link the fuzz targets with libFuzzer, which needs Clang" OFF)

add_library(fuzz_targets STATIC targets.cpp)
target_link_libraries(fuzz_targets PUBLIC kernelscope_support PRIVATE kernelscope_jobs kernelscope_search kernelscope_sheets)
add_library(fuzz_entry OBJECT entry.cpp)
target_link_libraries(fuzz_entry PUBLIC fuzz_targets)
foreach(target fuzz_targets fuzz_entry)
    target_compile_options(${target} PRIVATE ${KERNELSCOPE_WARNINGS} -O0)
endforeach()

if(KERNELSCOPE_LIBFUZZER)
    target_compile_definitions(fuzz_targets PRIVATE KERNELSCOPE_LIBFUZZER)
    add_executable(fuzzer)
    target_link_libraries(fuzzer PRIVATE fuzz_entry)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()

target_sources(program_tests PRIVATE replay_test.cpp)
target_link_libraries(program_tests PRIVATE fuzz_targets)
