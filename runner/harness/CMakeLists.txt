kernelscope_library(harness PCH std PUBLIC kernelscope_protocol PRIVATE ${CMAKE_DL_LIBS})
set_source_files_properties(harness_main.cpp job_running.cpp PROPERTIES
    COMPILE_DEFINITIONS KERNELSCOPE_VERSION="${PROJECT_VERSION}")

include(Standalone.cmake)
if(CUDAToolkit_FOUND)
    add_subdirectory(cuda)
endif()
