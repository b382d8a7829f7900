# The header, CUDA sources and scripts of this folder are for the machine with the GPU, so they are kept as text.
file(GLOB sources CONFIGURE_DEPENDS kernelscope_plugin.h *.cu *.in *.py *.sh)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
set(branches "")
foreach(source IN LISTS sources)
    cmake_path(GET source FILENAME name)
    file(READ "${source}" content)
    string(APPEND branches "    if (name == \"${name}\") return R\"source(${content})source\";\n")
endforeach()
file(CONFIGURE OUTPUT sources.cpp @ONLY CONTENT [[
#include "runner/plugin/sources.h"
std::string_view ks::runner::pluginSource(std::string_view name) {
@branches@    return {};
}
]])
add_library(kernelscope_plugin STATIC "${CMAKE_CURRENT_BINARY_DIR}/sources.cpp")
