# Shared by the proofs, which try Kernelscope as an ordinary user of a new, minimal Debian.
# Each runs as root and takes FOLDER [MIRROR]. The systems stay in FOLDER, and are used again.
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

systems=$(realpath -m "${1:?Name a folder for the new systems}")
mirror=("${@:2}")
if [[ -z ${KERNELSCOPE_OWN_MOUNTS:-} ]]; then
    install_packages debootstrap xvfb xauth xdotool imagemagick weston openssh-client openssl git python3
    KERNELSCOPE_OWN_MOUNTS=1 exec unshare --mount xvfb-run -a -s '-ac -screen 0 1366x768x24' "$0" "$@"
fi
servers=()
trap '((${#servers[@]} == 0)) || kill "${servers[@]}"' EXIT

fail() { echo "FAILED: $*" >&2 && exit 1; }
inside() { env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin DEBIAN_FRONTEND=noninteractive chroot "$system" "$@"; }
as_user() {
    inside runuser -u user -- env PATH=/home/user/.local/bin:/usr/bin:/bin LANG=C.UTF-8 DISPLAY="$DISPLAY" \
        bash -euo pipefail -c "cd; $1"
}
install_inside() {
    inside apt-get update -qq
    inside apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# enter RELEASE PURPOSE: makes $system, with a user whose home is empty.
enter() {
    system=$systems/$1-$2
    [[ -x $system/usr/bin/apt-get ]] || debootstrap --variant=minbase "$1" "$system" "${mirror[@]}" >/dev/null
    cp /etc/hosts /etc/resolv.conf "$system/etc"
    mount -t proc proc "$system/proc"
    mount --rbind /dev "$system/dev"
    inside id user &>/dev/null || inside useradd --shell /bin/bash --password '*' user
    rm -rf "$system/home/user"
    inside install -d -o user -g user /home/user
    echo "== Debian $(<"$system/etc/debian_version"), $(inside getconf GNU_LIBC_VERSION)"
}

# Copies files into the user's home.
give() {
    cp -r "$@" "$system/home/user"
    inside chown -R user: /home/user
}

# A checkout of HEAD, and what a user without root brings: micromamba, and the certificates to download with.
# It has the same path as this one, so that a lent compiler cache applies.
give_checkout() {
    rm -rf --one-file-system "${system:?}$root"
    mkdir -p "$system$root"
    git -C "$root" archive HEAD | tar -x -C "$system$root"
    inside chown -R user: "$root"
    ln -s "$root" "$system/home/user/kernelscope"
    install -D "$(command -v micromamba)" "$system/home/user/.local/bin/micromamba"
    install -Dm644 /etc/ssl/certs/ca-certificates.crt "$system/etc/ssl/certs/ca-certificates.crt"
    inside chown -R user: /home/user
}

# open_and_quit NAME COMMAND [CLASS]: waits for the window, saves its picture and quits it from the keyboard.
open_and_quit() {
    as_user "$2" &
    local program=$! window
    until window=$(xdotool search --onlyvisible --class "${3:-kernelscope}"); do
        kill -0 $program
        sleep 1
    done
    sleep 8
    import -window root "$system-$1.png"
    xdotool windowfocus --sync "$window" sleep 1 key ctrl+q
    timeout 30 tail --pid=$program -f /dev/null || fail "the window did not quit"
    wait $program
}

# What a first day needs, of the programs on the user's PATH.
try_first_day() {
    give "$(realpath -e "${KERNELSCOPE_REAL_DATA:?Name the folder of the real data}"/catalog/catalog-2026-08-16-*.zst)"
    open_and_quit sample kernelscope
    # The library is empty, so the selection that the window remembers was the sample's.
    as_user 'grep sha256: .config/kernelscope/kernelscope.conf; [[ $(kernelscope-cli runs --json) == "[]" ]]'
    as_user 'kernelscope-cli import catalog-*.zst | grep "Added 7,857 runs"'
    as_user 'unset DISPLAY; for kind in png pdf; do kernelscope-cli chart overview --output chart.$kind; done'
    as_user 'grep -aq /FontFile chart.pdf' || fail "the chart has no text"
    cp "$system/home/user/chart.png" "$system-chart.png"
    open_and_quit catalog 'kernelscope --run c03f4fcd1f80'
    as_user 'grep sha256:c03f4fcd1f80 .config/kernelscope/kernelscope.conf'
}
