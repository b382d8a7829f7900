# Shared by the scripts that install and build. Source it from bash.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(
    g++ cmake ninja-build ccache mold pkg-config
    qt6-base-dev qt6-charts-dev qt6-svg-dev qt6-qpa-plugins libqt6opengl6-dev libgl-dev
    libarchive-dev libboost-dev libcli11-dev libfmt-dev libmimalloc-dev
    libsimdjson-dev libsqlite3-dev libsqlitecpp-dev libssl-dev libutf8proc-dev libxml2-dev libyaml-dev libzstd-dev
    nlohmann-json3-dev zlib1g-dev libgtest-dev libgmock-dev fonts-dejavu-core fonts-roboto-unhinted
)

# For the tests of remote jobs, which report a skip without them.
remote_test_packages=(openssh-client openssh-server munge slurmctld slurmd slurm-client)

# For the tests that open a published page and compile a table.
reader_test_packages=(chromium texlive-latex-recommended)

# For building the Debian packages and checking them.
package_packages=(git dpkg-dev file lintian appstream desktop-file-utils)

source "$root/packaging/debian/apt.sh"
source "$root/packaging/conda/environment.sh"

# Sets $tools to "system" or "conda", and $build_folder. An earlier build, or KERNELSCOPE_TOOLS, settles it.
choose_tools() {
    tools=${KERNELSCOPE_TOOLS:-}
    [[ -n $tools || ! -f $root/build/build.ninja ]] || tools=system
    [[ -n $tools || ! -f $root/build/conda/build.ninja ]] || tools=conda
    if [[ -z $tools ]]; then
        local obstacle
        if obstacle=$(why_not_debian); then
            echo "Using conda-forge's packages, because $obstacle." >&2
            tools=conda
        else
            tools=system
        fi
    fi
    case $tools in
    system) build_folder=$root/build ;;
    conda) build_folder=$root/build/conda ;;
    *) echo "KERNELSCOPE_TOOLS is \"$tools\", but must be system or conda." >&2 && return 2 ;;
    esac
}

# Runs a command with the chosen compiler and build tools.
with_tools() {
    if [[ $tools == conda ]]; then in_environment kernelscope "$@"; else "$@"; fi
}

# Installs what is missing and prepares $build_folder. Arguments go to CMake.
configure() {
    choose_tools
    if [[ $tools == conda ]]; then
        create_environment kernelscope
    else
        install_packages "${build_packages[@]}"
        [[ ! -L $root/build/bin ]] || rm "$root/build/bin"
    fi
    # The CUDA Toolkit may have been installed since. nvcc needs the system's own g++.
    local without_cuda=ON cache=$build_folder/CMakeCache.txt
    if { command -v nvcc || command -v /usr/local/cuda/bin/nvcc; } >/dev/null && command -v g++ >/dev/null; then
        without_cuda=OFF
    fi
    if (($#)) || [[ ! -f $build_folder/build.ninja ]] || ! grep -qx "KERNELSCOPE_WITHOUT_CUDA:BOOL=$without_cuda" "$cache"; then
        with_tools cmake -S "$root" -B "$build_folder" -G Ninja -Wno-author "-DKERNELSCOPE_WITHOUT_CUDA=$without_cuda" "$@"
    fi
    # The manual names the programs by this folder.
    [[ $tools == system || -e $root/build/bin ]] || ln -sfn conda/bin "$root/build/bin"
}

# Builds the named targets, or all.
build() {
    configure
    with_tools ninja -C "$build_folder" -j "$(nproc)" "$@"
}
