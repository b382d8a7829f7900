# Debian's packages, for packaging/common.sh.

# Prints those of the named packages that are not installed.
missing_packages() {
    local package
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] || echo "$package"
    done
}

# Trying sudo would report a user who may not use it, so this goes by the groups that may.
can_install() {
    ((EUID == 0)) ||
        { command -v sudo >/dev/null && [[ " $(id -Gn) " =~ \ (sudo|wheel|admin)\  || -n $(sudo -nl 2>/dev/null) ]]; }
}

apt_get() {
    local elevate=()
    ((EUID == 0)) || elevate=(sudo)
    "${elevate[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@"
}

# Installs those of the named packages that are missing.
install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "Not a Debian system: assuming that the equivalents of these are installed: $*" >&2
        return
    fi
    local missing
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]})) || return 0

    echo "Installing: ${missing[*]}" >&2
    if ! can_install; then
        echo "Installing them needs root or sudo. Run this once as root, then as yourself." >&2
        return 1
    fi
    apt_get update
    apt_get install -y --no-install-recommends "${missing[@]}"
}

# Succeeds, and prints the reason, if the system's packages can't build Kernelscope.
why_not_debian() {
    command -v apt-get >/dev/null || { echo "this system has no apt" && return; }
    local missing need version
    mapfile -t missing < <(missing_packages "${build_packages[@]}")
    if ((${#missing[@]})); then
        can_install || { echo "${missing[0]} is missing, and installing it needs root" && return; }
        apt_get update >&2 || { echo "apt could not update its lists" && return; }
        apt-get install --simulate "${missing[@]}" &>/dev/null ||
            { echo "apt does not offer all that is needed" && return; }
    fi
    for need in qt6-base-dev=6.4 cmake=3.25 g++=4:12; do
        version=$(LC_ALL=C apt-cache policy "${need%=*}" | sed -n '/Candidate:/{s/.*Candidate: //p;q}')
        dpkg --compare-versions "$version" ge "${need#*=}" ||
            { echo "this system's ${need%=*} is too old" && return; }
    done
    return 1
}
