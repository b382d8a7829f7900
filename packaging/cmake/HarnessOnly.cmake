# What a GPU host builds: no Qt, no library and no readers.
find_package(Threads REQUIRED)
find_package(CUDAToolkit 12 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(simdjson REQUIRED)
include(packaging/cmake/BuildSettings.cmake)

add_subdirectory(models/records)
add_library(kernelscope_formats STATIC models/formats/json_writing.cpp)
target_link_libraries(kernelscope_formats PUBLIC kernelscope_records)
add_subdirectory(runner)
