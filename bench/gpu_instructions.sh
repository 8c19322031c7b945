#!/usr/bin/env bash
# Usage: bench/gpu_instructions.sh [--accept]
#        bench/gpu_instructions.sh [--by source|opcode|ptx_line] KEY=VALUE ...
#
# Runs the build's PTX on one emulated multiprocessor, and counts for each router-cycle its warp
# instructions, their active lanes, and the 32-byte sectors of global memory that they read and
# write. It needs the build that scripts/test makes with nvcc.
#
# Without keys, it takes the cases of bench/gpu_instructions.csv, and fails if a count is more than
# 3% above that file. --accept stores the new counts, which is also the first step with another nvcc.
#
# With keys, it takes those points. The last must be cycles=FROM-TO, or max_cycles=FROM-TO for a
# job: only those cycles count. --by splits the counts; by source, nvcc first runs with -lineinfo.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$0")/common.sh"

answer_help "$@"
stored=$root/bench/gpu_instructions.csv
ptx=$build/kernels.ptx target=ptx split=''
if [[ ${1:-} == --by && ${2:-} =~ ^(source|opcode|ptx_line)$ && ${3:-} == *=* ]]; then
    split=$2
    shift 2
elif [[ ${1:-} == -* && $* != --accept ]]; then
    print_help
    exit 2
fi
[[ -f $ptx ]] || die "$ptx is not there; run scripts/test -DANAX_CUDA=ON -DANAX_CUDA_ARCH=compute_90"
if [[ $split == source ]]; then
    ptx=$build/kernels.lines.ptx target=ptx_with_lines
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cmake --build "$build" --target anax-emulated "$target" &>"$scratch/log" || die "$(cat "$scratch/log")"

# profile NAME KEYS...: leaves a run's counts for each instruction, and its number of routers.
# A job must still be going at the end.
profile() {
    local out=$scratch/$1 expected=ok
    [[ ${*: -1} == cycles=* ]] || expected=timeout
    ANAX_CACHE_DIR=$scratch/cache ANAX_EMULATOR_MULTIPROCESSORS=1 ANAX_EMULATOR_PTX=$ptx ANAX_EMULATOR_PROFILE=$out \
        "$build/anax-emulated" run --backend cuda --threads 1 "${@:2}" >"$out.rows" 2>"$out.log" ||
        [[ $expected == timeout ]] || die "$(cat "$out.log")"
    awk -F, -v expected=$expected 'NR == 1 { for (i = 1; i <= NF; i++) place[$i] = i; next }
        $place["status"] != expected { wrong = 1 }
        END { exit wrong || NR < 2 }' "$out.rows" ||
        die "each point must end as $expected: ${*:2}"$'\n'"$(cat "$out.log")"
    "$build/anax-emulated" topology "${@:2}" |
        awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) place[$i] = i; next }
            { routers += $place["routers"] } END { print routers }' >"$out.routers"
}

# count KEYS...: prints the four counts, on a line for each part if they are split.
count() {
    [[ ${*: -1} =~ ^((max_)?cycles)=([0-9]+)-([0-9]+)$ ]] || die "the last key must be cycles=FROM-TO"
    local key=${BASH_REMATCH[1]} from=${BASH_REMATCH[3]} to=${BASH_REMATCH[4]} words=("${@:1:$#-1}")
    ((from < to)) || die "$key=$from-$to leaves nothing to count"
    [[ $key == max_cycles ]] || words=(warmup=0 "${words[@]}")
    # A kernel's first use is not to be counted.
    profile first "${words[@]}" "$key=10"
    # The difference from a run that only fills the network leaves out the set-up.
    profile short "${words[@]}" "$key=$from" &
    profile long "${words[@]}" "$key=$to"
    wait $!
    awk -F, -v by="$split" -v root="$root/" -v work=$(($(<"$scratch/long.routers") * (to - from))) '
        FNR == 1 { sign = NR == 1 ? -1 : 1; for (i = 1; i <= NF; i++) place[$i] = i; next }
        {
            part = by == "" ? "" : "," $place[by] (by == "ptx_line" ? " " $place["opcode"] : "")
            if (index(part, root) == 2) part = "," substr(part, 2 + length(root))
            instructions[part] += sign * $place["warp_instructions"]
            lanes[part] += sign * $place["active_lanes"]
            read[part] += sign * $place["sectors_read"]
            written[part] += sign * $place["sectors_written"]
        }
        END {
            for (part in instructions) if (instructions[part] > 0)
                printf "%.2f,%.1f,%.2f,%.2f%s\n", instructions[part] / work, lanes[part] / work,
                    read[part] / work, written[part] / work, part
        }' "$scratch/short" "$scratch/long" | sort -t, -k1,1nr
}

columns=warp_instructions,active_lanes,sectors_read,sectors_written
if [[ $* && $* != --accept ]]; then
    count "$@" >"$scratch/counts"
    echo "$columns${split:+,$split}"
    cat "$scratch/counts"
    exit
fi

status=0
nvcc=$(sed -n 's|^// Cuda compilation tools.*, V||p; s|^\.target ||p' "$ptx" | paste -sd ' ')
echo "keys,nvcc,$columns" | tee "$scratch/new"
while IFS=, read -r keys old_nvcc old; do
    read -ra words <<<"$keys"
    count "${words[@]}" >"$scratch/counts"
    echo "$keys,$nvcc,$(<"$scratch/counts")" | tee -a "$scratch/new"
    if ! awk -F, -v old="$old" '{ split(old, was); for (i = 1; i <= NF; i++) if ($i > 1.03 * was[i]) exit 1 }' \
        "$scratch/counts"; then
        echo "    was $old with nvcc $old_nvcc" >&2
        status=1
    fi
done < <(tail -n +2 "$stored")

if [[ $* ]]; then
    cp "$scratch/new" "$stored"
elif ((status)); then
    die "a router-cycle costs more than it did; if that is meant, run again with --accept"
fi
