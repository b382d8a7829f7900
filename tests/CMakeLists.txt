find_package(GTest REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
include(GoogleTest)

add_subdirectory(support)
add_subdirectory(benchmarks)
add_subdirectory(runner)
add_subdirectory(programs)
add_subdirectory(fuzz)
add_subdirectory(threads)

# Code without Qt is tested with GoogleTest, in one program.
file(GLOB core_tests CONFIGURE_DEPENDS
    layers_test.cpp app/cli/*.cpp
    models/*/*.cpp)
list(FILTER core_tests EXCLUDE REGEX /tests/models/items/)
add_executable(core_tests ${core_tests})
target_link_libraries(core_tests PRIVATE
    kernelscope_support kernelscope_online_commands GTest::gmock_main SQLiteCpp PkgConfig::Sqlite
    LibArchive::LibArchive PkgConfig::Zstd ZLIB::ZLIB)
target_compile_options(core_tests PRIVATE ${KERNELSCOPE_WARNINGS} -O0)
target_precompile_headers(core_tests PRIVATE ${KERNELSCOPE_STD_HEADERS} <gmock/gmock.h> <nlohmann/json.hpp>)
gtest_discover_tests(core_tests DISCOVERY_TIMEOUT 60 WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")

# Models and the window are tested with Qt Test, a program for each file, on a simulated 1366x768 screen.
kernelscope_pch(qttest HEADERS <QtWidgets> <QTest> <nlohmann/json.hpp>
    LINK Qt6::Widgets Qt6::Test nlohmann_json::nlohmann_json)
target_compile_options(kernelscope_pch_qttest PRIVATE -O0)
file(GLOB qt_tests CONFIGURE_DEPENDS models/items/*_test.cpp views/*_test.cpp app/gui/*_test.cpp)
add_custom_target(window_tests)
foreach(source IN LISTS qt_tests)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE kernelscope_support kernelscope_gui Qt6::Test)
    target_compile_options(${name} PRIVATE ${KERNELSCOPE_WARNINGS} -O0)
    target_precompile_headers(${name} REUSE_FROM kernelscope_pch_qttest)
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    if(CMAKE_CXX_FLAGS MATCHES -fsanitize=thread)
        target_link_libraries(${name} PRIVATE qt_handoffs)
    endif()
    add_dependencies(window_tests ${name})
    add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/support")
    set_tests_properties(${name} PROPERTIES
        LABELS window
        ENVIRONMENT "QT_QPA_PLATFORM=offscreen:configfile=screen.json"
        SKIP_REGULAR_EXPRESSION "0 failed, [1-9][0-9]* skipped")
endforeach()

target_link_libraries(rerun_test PRIVATE runner_support)
target_link_libraries(sharing_test PRIVATE program_support)
target_link_libraries(trusting_test PRIVATE program_support)

foreach(program kernelscope kernelscope-cli)
    add_test(NAME ${program}_version COMMAND ${program} --version)
    set_tests_properties(${program}_version PROPERTIES PASS_REGULAR_EXPRESSION "^${program} ${PROJECT_VERSION}")
endforeach()

add_test(NAME installed_test COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/packaging/installed_test.sh" "${PROJECT_BINARY_DIR}")
