#!/usr/bin/env bash
# Usage: bench/scaling.sh FOLDER [H ...]
#
# Times Dragonflies of each size on one thread and on two, under min at uniform load 0.4, and writes
# scaling.csv and scaling.svg in FOLDER. Times are medians of five rounds, and those per hop leave
# out set-up and fill. The default sizes are 2 4 6 8 12 16 23; the last needs 6 GiB. ANAX names the
# program to use in place of build/anax.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$0")/common.sh"

answer_help "$@"
if [[ ! ${1:-} || $1 == -* ]]; then
    print_help
    exit 2
fi
sizes=("${@:2}")
((${#sizes[@]})) || sizes=(2 4 6 8 12 16 23)
for h in "${sizes[@]}"; do
    [[ $h =~ ^[1-9][0-9]?$ ]] || die "cannot use $h as h; see --help"
done
anax=$(program_to_measure)
require_tools gnuplot:gnuplot-nox
mkdir -p -- "$1"
cd -- "$1"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# run THREADS KEYS...: prints the seconds and the measured hops.
run() {
    local start=$EPOCHREALTIME
    "$anax" run --backend cpu --threads "$1" load=0.4 "${@:2}" >"$scratch/row" 2>"$scratch/log" || die "$(cat "$scratch/log")"
    awk -F, -v start="$start" -v end="$EPOCHREALTIME" 'NR == 1 { for (i = 1; i <= NF; i++) place[$i] = i }
        NR == 2 { printf "%f %.0f\n", end - start, $place["packets_delivered"] * ($place["hops_mean"] + 1) }' "$scratch/row"
}

median() {
    sort -g "$scratch/$1" | sed -n 3p
}

# Rounds go through every size, so that a slow minute of the machine is not one size's alone.
for _ in 1 2 3 4 5; do
    for h in "${sizes[@]}"; do
        cycles=$((4000000 / h ** 3 + 200))
        run 1 "h=$h" warmup=0 cycles=1 | awk '{ printf "%.2f\n", $1 }' >>"$scratch/$h-setup"
        for threads in 1 2; do
            fill=$(run "$threads" "h=$h" warmup=300 cycles=1)
            whole=$(run "$threads" "h=$h" warmup=300 "cycles=$cycles")
            awk '{ printf "%.1f\n", 1e9 * ($3 - $1) / ($4 - $2) }' <<<"$fill $whole" >>"$scratch/$h-$threads"
        done
    done
done

{
    echo h,nodes,setup_s,ns_per_hop_1_thread,ns_per_hop_2_threads
    for h in "${sizes[@]}"; do
        echo "$h,$((2 * h * h * (2 * h * h + 1))),$(median "$h-setup"),$(median "$h-1"),$(median "$h-2")"
    done
} | tee scaling.csv

gnuplot <<'END'
set terminal svg size 640,380 font "sans,13" background "white"
set output "scaling.svg"
set datafile separator ","
set logscale x
set format x "%.0s%c"
set xlabel "Nodes"
set ylabel "Nanoseconds per packet hop"
set yrange [0:*]
set offsets 0, 0, graph 0.1, 0
set key left bottom Left reverse
set grid
plot "scaling.csv" skip 1 using 2:4 with linespoints lw 2 pt 7 lc "#0072b2" title "1 thread", \
     "" skip 1 using 2:5 with linespoints lw 2 pt 5 lc "#d55e00" title "2 threads", \
     "" skip 1 using 2:4:(sprintf("h=%d", $1)) with labels offset 0,1 notitle
END
