# The harness uses only the headers of these, so that it needs no library on a GPU host.
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

find_path(BOOST_HEADERS boost/version.hpp REQUIRED)
add_library(Boost INTERFACE IMPORTED)
target_include_directories(Boost INTERFACE "${BOOST_HEADERS}")
