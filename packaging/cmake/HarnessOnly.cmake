# What a GPU host builds: no Qt, no library and no readers.
find_package(Threads REQUIRED)
find_package(CUDAToolkit 12 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(simdjson REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
include(packaging/cmake/BuildSettings.cmake)

add_subdirectory(models/base)
add_subdirectory(runner)
