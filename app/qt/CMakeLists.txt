kernelscope_library(chart PCH widgets PUBLIC kernelscope_online_commands kernelscope_publishing)
kernelscope_program(kernelscope-qt kernelscope_chart)
add_dependencies(kernelscope-cli kernelscope-qt)

# Once installed, it is out of the PATH, and kernelscope-cli finds it relative to itself.
include(GNUInstallDirs)
set(KERNELSCOPE_HELPERS "${CMAKE_INSTALL_LIBEXECDIR}/kernelscope" CACHE INTERNAL "")
file(RELATIVE_PATH helpers "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBEXECDIR}/kernelscope")
target_compile_definitions(kernelscope-cli PRIVATE KERNELSCOPE_HELPERS="${helpers}")
