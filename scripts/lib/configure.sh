# shellcheck shell=bash
# What the scripts share: $root, $build, and configuring with whatever is missing provided.

die() {
    echo "${0##*/}: $*" >&2
    exit 1
}

# A script's opening comment is its help.
print_help() {
    sed -n '2,/^[^#]/s/^# \?//p' "$0"
}

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=${ANAX_BUILD_DIR:-$root/build}
[[ $build == /* ]] || build=$PWD/$build
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"

has_nvcc() {
    PATH=$PATH:/usr/local/cuda/bin:/opt/cuda/bin command -v "${CUDACXX:-nvcc}" >/dev/null
}

require_build_tools() {
    local tools=(cmake make:build-essential)
    [[ ${CC:-} ]] || tools+=(cc:build-essential)
    # nvcc needs g++. Without root, CMake explains what else the user can do.
    if has_nvcc && ! command -v g++ >/dev/null && has_apt && has_root; then
        tools+=(g++)
    fi
    require_tools "${tools[@]}"
}

# configure FOLDER [CMAKE ARGUMENTS]
# CMake is the judge of which libraries are missing, since it alone knows where it was told to look.
configure() {
    local folder=$1 missing
    local command=(cmake -S "$root" -B "$@")
    mkdir -p "$folder"
    rm -f "$folder/missing-packages.txt"
    local log=$folder/configure.log status=0
    echo "Configuring $folder" >&2
    "${command[@]}" &>"$log" || status=$?
    if [[ -f $folder/missing-packages.txt ]] && has_apt; then
        mapfile -t missing <"$folder/missing-packages.txt"
        provide_packages "${missing[@]}"
        "${command[@]}"
    else
        cat "$log"
        return $status
    fi
}
