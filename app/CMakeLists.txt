add_subdirectory(cli)
add_subdirectory(gui)
add_subdirectory(online)
add_subdirectory(qt)

if(TARGET kernelscope-harness)
    add_dependencies(kernelscope kernelscope-harness)
    add_dependencies(kernelscope-cli kernelscope-harness)
endif()
