# Built with the tests so that they can't go stale, and timed only by ./run.
function(kernelscope_benchmark name pch)
    cmake_parse_arguments(PARSE_ARGV 2 ARG "" "" "SOURCES;LINK")
    add_executable(${name} ${name}.cpp ${ARG_SOURCES})
    target_link_libraries(${name} PRIVATE fmt::fmt ${ARG_LINK})
    target_compile_options(${name} PRIVATE ${KERNELSCOPE_WARNINGS})
    target_precompile_headers(${name} REUSE_FROM kernelscope_pch_${pch})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/benchmarks")
endfunction()

kernelscope_benchmark(generate_catalog std LINK kernelscope_records PkgConfig::Zstd kernelscope_formats)
kernelscope_benchmark(library_benchmark std LINK kernelscope_library)
kernelscope_benchmark(empty_window widgets LINK Qt6::Charts)
kernelscope_benchmark(window_benchmark widgets SOURCES view_timings.cpp LINK kernelscope_gui Qt6::Charts)
