# shellcheck shell=bash
# Provides Debian and Ubuntu packages: installed with root, and otherwise unpacked into $packages.

packages=${build:?}/packages

use_unpacked_packages() {
    [[ -d $packages ]] || return 0
    export PATH="$PATH:$packages/usr/bin"
    export CMAKE_PREFIX_PATH="${CMAKE_PREFIX_PATH:+$CMAKE_PREFIX_PATH:}$packages/usr"
    local folder
    for folder in "$packages"/{usr/,}lib/*-linux-gnu*; do
        [[ -d $folder ]] || continue
        export LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$folder"
    done
}

has_apt() {
    command -v apt-get >/dev/null
}

has_root() {
    ((EUID == 0)) || sudo -n true 2>/dev/null
}

install_packages() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
    ((EUID == 0)) || apt=(sudo -n "${apt[@]}")
    echo "Installing $*" >&2
    # One unreachable repository fails the update, though the others may have all we need.
    "${apt[@]}" update || true
    "${apt[@]}" install --yes --no-install-recommends "$@" >/dev/null ||
        die "Could not install: $*"
}

unpack_packages() (
    echo "No root here: unpacking $* into $packages" >&2
    state=$(mktemp -d)
    trap 'rm -rf "$state"' EXIT
    # The system's package lists may be stale or absent, and only root can refresh them.
    mkdir -p "$state/lists/partial" "$state/archives/partial"
    private=(-o Dir::State::Lists="$state/lists" -o Dir::Cache="$state" -o Debug::NoLocking=1)
    apt-get -qq "${private[@]}" update || true

    # A -dev package's links point into the runtime package of the same version. That one must be
    # unpacked beside it even if the system has it.
    mapfile -t runtimes < <(apt-cache "${private[@]}" show --no-all-versions "$@" 2>/dev/null |
        grep '^Depends:' | grep -oP '\S+(?= \(= )')
    apt-get -qq "${private[@]}" install --yes --download-only --reinstall \
        --no-install-recommends "$@" "${runtimes[@]}" || die "Could not download: $*"
    mkdir -p "$packages"
    for archive in "$state"/archives/*.deb; do
        dpkg-deb --extract "$archive" "$packages"
    done
)

provide_packages() {
    if has_root; then
        install_packages "$@"
    else
        unpack_packages "$@"
        use_unpacked_packages
    fi
}

# Each argument is COMMAND, or COMMAND:PACKAGE where the names differ.
require_tools() {
    local tool commands=() wanted=()
    for tool; do
        if ! command -v "${tool%:*}" >/dev/null; then
            commands+=("${tool%:*}")
            [[ " ${wanted[*]} " == *" ${tool#*:} "* ]] || wanted+=("${tool#*:}")
        fi
    done
    ((${#wanted[@]})) || return 0
    has_apt || die "These programs are missing: ${commands[*]}. Install them, or load their modules."
    # An unpacked compiler finds neither its own parts nor the C library.
    if [[ ${wanted[*]} == *build-essential* ]] && ! has_root; then
        die "These programs are missing: ${commands[*]}. Load a compiler module, or ask an" \
            "administrator to install build-essential."
    fi
    provide_packages "${wanted[@]}"
}

use_unpacked_packages
