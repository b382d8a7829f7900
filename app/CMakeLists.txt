add_subdirectory(cli)
add_subdirectory(gui)
add_subdirectory(chart)

if(TARGET kernelscope-harness)
    add_dependencies(kernelscope kernelscope-harness)
    add_dependencies(kernelscope-cli kernelscope-harness)
endif()
