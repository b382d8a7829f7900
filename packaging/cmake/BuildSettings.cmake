set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)
set(CMAKE_GLOBAL_AUTOGEN_TARGET ON)
# Told that the language is C++20, the moc of Qt 6.4 reads <concepts> and fails on it.
set(CMAKE_AUTOMOC_COMPILER_PREDEFINES OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

include_directories("${PROJECT_SOURCE_DIR}")
# Libraries and programs share precompiled headers, so they must agree on -pthread and -fPIC.
# The second would forbid inlining.
add_compile_options(-pthread -fPIC $<$<COMPILE_LANGUAGE:CXX>:-fno-semantic-interposition>)
add_compile_definitions(_GLIBCXX_ASSERTIONS)

# CI makes them errors. Designated initializers leave out members on purpose.
# GCC 12 reports -Wrestrict inside std::string at -O2.
set(KERNELSCOPE_WARNINGS
    -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wold-style-cast -Wcast-qual
    -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough -Wformat=2
    -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)

find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER
        env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}"
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime "${CCACHE}")
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold HAVE_MOLD)
if(HAVE_MOLD)
    add_link_options(-fuse-ld=mold)
endif()
add_link_options(LINKER:--as-needed)

set(KERNELSCOPE_STD_HEADERS
    <algorithm> <array> <chrono> <filesystem> <functional> <map> <memory> <memory_resource> <optional> <span>
    <string> <unordered_map> <variant> <vector> <fmt/format.h>)

# One precompiled header, kernelscope_pch_NAME, that several targets reuse.
function(kernelscope_pch name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "HEADERS;LINK")
    set(source "${PROJECT_BINARY_DIR}/pch_${name}.cpp")
    file(CONFIGURE OUTPUT "${source}" CONTENT "")
    add_library(kernelscope_pch_${name} OBJECT "${source}")
    target_link_libraries(kernelscope_pch_${name} PRIVATE fmt::fmt ${ARG_LINK})
    target_compile_options(kernelscope_pch_${name} PRIVATE ${KERNELSCOPE_WARNINGS})
    target_precompile_headers(kernelscope_pch_${name} PRIVATE ${KERNELSCOPE_STD_HEADERS} ${ARG_HEADERS})
endfunction()

kernelscope_pch(std)
if(Qt6_FOUND)
    kernelscope_pch(qtcore HEADERS <QAbstractItemModel> <QObject> <QStringList> <QTimer> LINK Qt6::Core)
    kernelscope_pch(widgets HEADERS <QtWidgets> LINK Qt6::Widgets)
endif()

# The library kernelscope_NAME, built from every source file of the current folder but main.cpp.
# Its files are compiled together, so the names in their unnamed namespaces must differ.
function(kernelscope_library name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "MOC" "PCH" "PUBLIC;PRIVATE")
    file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(kernelscope_${name} STATIC ${sources})
    target_link_libraries(kernelscope_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
    target_compile_options(kernelscope_${name} PRIVATE ${KERNELSCOPE_WARNINGS})
    target_precompile_headers(kernelscope_${name} REUSE_FROM kernelscope_pch_${ARG_PCH})
    # Without this list, moc would not notice a header that arrives in an existing build.
    file(CONFIGURE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/sources.txt" CONTENT "${sources}")
    set_target_properties(kernelscope_${name} PROPERTIES
        UNITY_BUILD ${KERNELSCOPE_UNITY} AUTOMOC ${ARG_MOC} AUTOGEN_TARGET_DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/sources.txt")
endfunction()

# The program NAME: the current folder's main.cpp around LIBRARY.
function(kernelscope_program name library)
    add_executable(${name} main.cpp)
    target_link_libraries(${name} PRIVATE ${library})
    target_compile_options(${name} PRIVATE ${KERNELSCOPE_WARNINGS})
    target_compile_definitions(${name} PRIVATE KERNELSCOPE_VERSION="${PROJECT_VERSION}")
endfunction()
