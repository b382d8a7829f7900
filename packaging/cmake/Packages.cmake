# The Debian packages, which packaging/package builds.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_PACKAGE_CONTACT "${MAINTAINER}")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_COMPONENTS_ALL ${components})
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SOURCE kernelscope)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "") # Each description's first line is its summary.
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_KERNELSCOPE_PACKAGE_NAME kernelscope)
set(CPACK_DEBIAN_KERNELSCOPE_DESCRIPTION [[
explorer for GPU kernel benchmark results
Kernelscope reads KernelIndex records, NVIDIA's SOL-ExecBench leaderboard
among them, checks their digests, and ranks each run only against runs that
are comparable with it. It sets your own results beside the published ones,
and works offline.

This package has the window and the command line. It links Qt Charts, and so
is distributed under the GNU General Public License, version 3.]])
# What no linker sees: a font, the certificates for downloads, and the icon's theme.
set(CPACK_DEBIAN_KERNELSCOPE_PACKAGE_DEPENDS "fonts-dejavu-core, ca-certificates, hicolor-icon-theme")
set(CPACK_DEBIAN_KERNELSCOPE_PACKAGE_RECOMMENDS "kernelscope-harness, fonts-roboto-unhinted, qt6-wayland, xdg-utils")
set(CPACK_DEBIAN_KERNELSCOPE_PACKAGE_SUGGESTS "openssh-client, bash-completion")

set(CPACK_DEBIAN_KERNELSCOPE-HARNESS_PACKAGE_NAME kernelscope-harness)
set(CPACK_DEBIAN_KERNELSCOPE-HARNESS_DESCRIPTION [[
CUDA kernel checker and timer for Kernelscope
The harness compiles a CUDA kernel, checks it against its reference and times
it. Kernelscope starts it here, or sends it to a GPU host through SSH or
Slurm. Where it runs, it needs NVIDIA's driver and nvcc from the CUDA Toolkit.]])
# NVIDIA's toolkit goes by many package names, and often by none.
set(CPACK_DEBIAN_KERNELSCOPE-HARNESS_PACKAGE_SUGGESTS "cuda-toolkit | nvidia-cuda-toolkit, g++, kernelscope")

include(CPack)
