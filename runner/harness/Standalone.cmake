# kernelscope-harness travels to GPU hosts, so it links only what comes with glibc. The code that it shares with the
# other programs is compiled again for it, without fmt's library and without the files that need others.
set(shared "")
foreach(folder models/base runner/system runner/protocol runner/harness)
    file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.cpp")
    list(FILTER sources EXCLUDE REGEX "/(digest_hashing|json_parser|unicode)\\.cpp$")
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
    list(APPEND shared ${sources})
endforeach()
add_library(kernelscope_harness_parts STATIC ${shared})
set_target_properties(kernelscope_harness_parts PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_MODE GROUP EXPORT_COMPILE_COMMANDS OFF)
target_compile_definitions(kernelscope_harness_parts PRIVATE KERNELSCOPE_VERSION="${PROJECT_VERSION}")
target_compile_options(kernelscope_harness_parts PRIVATE -ffunction-sections -fdata-sections)
target_link_libraries(kernelscope_harness_parts
    PUBLIC fmt::fmt-header-only kernelscope_plugin Threads::Threads ${CMAKE_DL_LIBS}
    PRIVATE Boost nlohmann_json::nlohmann_json)
# A kernel brings the host's own C++ runtime, which must not meet this one. libgcc_s stays shared, so that an
# exception can cross between the two. The sanitizers need the shared runtime.
target_link_options(kernelscope_harness_parts INTERFACE LINKER:--gc-sections)
if(NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
    target_link_options(kernelscope_harness_parts INTERFACE -static-libstdc++ LINKER:--exclude-libs,ALL)
endif()
