# The locked conda-forge environments, for packaging/common.sh. All of each stays in the checkout, and needs no root.

conda_home=$root/.cache/conda

# Installs packaging/conda/NAME.lock, unless that is done.
create_environment() {
    local lock=$root/packaging/conda/$1.lock prefix=$conda_home/$1 installer
    # An environment holds its own path, so a checkout that has moved needs a new one.
    [[ $(cat "$prefix/installed" 2>/dev/null) != "$prefix $(<"$lock")" ]] || return 0

    if [[ $(uname -m) != x86_64 ]]; then
        echo "The locked packages are for x86-64. Install a compiler and the libraries that docs/installing.md" \
            "lists, and set KERNELSCOPE_TOOLS=system." >&2
        return 1
    fi
    if ! installer=$(command -v "${MAMBA_EXE:-micromamba}" || command -v mamba || command -v "${CONDA_EXE:-conda}"); then
        echo "This needs micromamba, mamba or conda, and none is on the PATH. micromamba is one file and needs no" \
            "root: install it as its manual says, and run this again." >&2
        return 1
    fi
    {
        echo "About to download $(sed -n '1s/^# //p' "$lock") from conda-forge, into $conda_home:"
        sed -n 's/\[version="==\([^"]*\)".*/-\1/p' "$lock" | paste -sd ' ' | fold -sw 100
    } >&2
    if [[ -t 0 && -t 2 ]]; then
        local answer
        read -rp "Go on? [Y/n] " answer
        [[ $answer != [nN]* ]] || return 1
    fi
    rm -rf "$prefix"
    MAMBA_ROOT_PREFIX=$conda_home CONDA_PKGS_DIRS=$conda_home/pkgs CONDA_REGISTER_ENVS=false \
        "$installer" create --yes --quiet --no-deps --prefix "$prefix" \
        --override-channels --channel conda-forge --file "$lock" >&2
    echo "$prefix $(<"$lock")" >"$prefix/installed"
}

# in_environment NAME COMMAND…
in_environment() {
    local prefix=$conda_home/$1
    local compiler=$prefix/bin/x86_64-conda-linux-gnu
    env -u CFLAGS -u CXXFLAGS -u CPPFLAGS -u LD_LIBRARY_PATH PATH="$prefix/bin:$PATH" \
        CC="$compiler-gcc" CXX="$compiler-g++" CMAKE_PREFIX_PATH="$prefix" \
        PKG_CONFIG_LIBDIR="$prefix/lib/pkgconfig:$prefix/share/pkgconfig" PKG_CONFIG_PATH= LDFLAGS= "${@:2}"
}
