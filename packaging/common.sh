# Shared by the scripts that install and build. Source it from bash.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(
    g++ cmake ninja-build ccache mold pkg-config
    qt6-base-dev qt6-charts-dev qt6-svg-dev qt6-qpa-plugins libqt6opengl6-dev libgl-dev
    libarchive-dev libboost-dev libcli11-dev libcsv-dev libdtl-dev libfmt-dev libmimalloc-dev libprotozero-dev
    libsimdjson-dev libsqlite3-dev libsqlitecpp-dev libssl-dev libutf8proc-dev libxml2-dev libyaml-dev libzstd-dev
    nlohmann-json3-dev zlib1g-dev libgtest-dev libgmock-dev fonts-dejavu-core fonts-roboto-unhinted
)

# All that a GPU host needs, beside the CUDA Toolkit.
harness_packages=(g++ cmake ninja-build pkg-config libfmt-dev libsimdjson-dev libssl-dev libutf8proc-dev nlohmann-json3-dev)

# For the tests of remote jobs, which report a skip without them.
remote_test_packages=(openssh-client openssh-server munge slurmctld slurmd slurm-client)

# For the tests that open a published page and compile a table.
reader_test_packages=(chromium texlive-latex-recommended)

# For building the Debian packages and checking them.
package_packages=(git dpkg-dev file lintian appstream desktop-file-utils)

# Installs those of the named Debian packages that are missing.
install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "Not a Debian system: assuming that the equivalents of these are installed: $*" >&2
        return
    fi
    local package missing=() elevate=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Installing: ${missing[*]}" >&2
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Installing them needs root or sudo. Run this once as root, then as yourself." >&2
            return 1
        fi
        elevate=(sudo)
    fi
    "${elevate[@]}" apt-get update -qq
    "${elevate[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Builds the named targets, or all, into build/.
build() {
    install_packages "${build_packages[@]}"
    [[ -f $root/build/build.ninja ]] || cmake -S "$root" -B "$root/build" -G Ninja
    # The CUDA Toolkit may have been installed since.
    if { command -v nvcc || command -v /usr/local/cuda/bin/nvcc; } >/dev/null &&
        grep -q '^CUDAToolkit_NVCC_EXECUTABLE:.*NOTFOUND' "$root/build/CMakeCache.txt"; then
        cmake "$root/build"
    fi
    ninja -C "$root/build" -j "$(nproc)" "$@"
}
