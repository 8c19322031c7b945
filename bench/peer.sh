#!/usr/bin/env bash
# Usage: bench/peer.sh fogsim|cnsim BINARY [h=8] [routing=min|olm] [load=0.4] [repeats=3]
#        bench/peer.sh booksim BINARY FILE [key=value ...] [repeats=3] [variants=builtin|compile]
#
# Times a peer and Anax by turns on one core, under uniform traffic, and prints their median
# router-cycles per second once the network has filled. Fails unless both accepted the same load,
# within 3%. fogsim is its 2014 release, and cnsim has only min. ANAX names the program to use in
# place of build/anax.
#
# With booksim, both run BookSim's FILE with the same keys, and Anax for as many cycles as BookSim
# sampled. It prints the median seconds of whole runs, and fails unless the loads are within 12%.
# With variants=compile, Anax first compiles its variant into an empty cache, which is not timed.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$0")/common.sh"

answer_help "$@"
if [[ ${1:-} != fogsim && ${1:-} != cnsim && ${1:-} != booksim ]]; then
    print_help
    exit 2
fi
peer=$1
[[ -f ${2:-} && -x $2 ]] || die "give the path of $peer's binary"
binary=$(realpath -- "$2")
anax=$(program_to_measure)
[[ $peer != booksim ]] || ANAX=$anax exec "$(dirname "$0")/peer_booksim.sh" "$binary" "${@:3}"
h=8 routing=min load=0.4 repeats=3
for word in "${@:3}"; do
    [[ $word =~ ^((h|repeats)=[1-9][0-9]?|routing=(min|olm)|load=(1|0\.[0-9][0-9]?))$ ]] || die "cannot use $word; see --help"
    declare "$word"
done
[[ $peer == fogsim || $routing == min ]] || die "cnsim has only routing=min"

routers=$((2 * h * (2 * h * h + 1)))
fill=$(awk -v load="$load" 'BEGIN { print (load > 0.45 ? 1500 : 500) }')
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Each of these prints a rate and an accepted load. FOGSim reports its progress every 100 cycles,
# and is left once the timed ones have passed.
time_fogsim() {
    local timed=$((h < 8 ? 1000 : 200)) misroutes=0 setting
    [[ $routing == min ]] || misroutes=1
    for setting in '[CONFIG]' "dP=$h" "dA=$((2 * h))" "dH=$h" palm_tree_configuration=1 maxCycles=100000 queueGen=256 \
        delayTransmission_local=10 delayTransmission_global=100 delayInjection=1 packetSize=8 flitSize=8 \
        channels_useful=3 channels_inj=1 channels_glob=2 ageArbiter=0 arbiter_iterations=3 traffic=1 \
        "trafficAdvDist=$h" dally=1 {valiant,valiant_long,ugal,piggybacking,strict_misroute}=0 piggybacking_coef=125 \
        {forceMisrouting,rings,ringDirs,trees,restrictLocalCycles}=0; do
        echo "$setting"
    done >settings
    ((!misroutes)) || printf '%s\n' Th_min=0 variableThreshold=1 percent{Local,Global}Threshold=45 \
        vc_misrouting_congested_restriction{=0,_coef_percent=150,_t=5} vc_misrouting_{mm=1,local=1,increasingVC=0} >>settings
    local percent line marks=()
    percent=$(awk -v load="$load" 'BEGIN { printf "%.0f", 100 * load }')
    exec 3< <(exec stdbuf -oL "$binary" settings out 32 256 1 "$percent" 1)
    local child=$!
    while ((${#marks[@]} < 4)) && read -r line <&3; do
        [[ $line != "cycle:$fill "* && $line != "cycle:$((fill + timed)) "* ]] || marks+=("$EPOCHREALTIME" "${line##*:}")
    done
    kill "$child" 2>/dev/null || die "fogsim ended early"
    awk -v work=$((routers * timed)) -v h="$h" '{ print work / ($3 - $1), 8 * ($4 - $2) / work / h }' <<<"${marks[*]}"
}

# It fills for half of its cycles, times the rest itself, and would then go on to a higher load.
time_cnsim() {
    printf '%s\n' '[Network]' topology=DragonflySW routing_algorithm=MIN "sw_radix=$((4 * h))" fully_use_ports=false \
        channel_latency=26 buffer_size=256 vc_number=3 router_stages=OneStage '[Workload]' traffic=uniform packet_length=8 \
        '[Simulation]' "injection_increment=$load" "simulation_time=$((2 * fill))" threads=1 \
        '[Files]' output_file=out log_file=log >settings
    local line seconds='' accepted=''
    exec 3< <(exec stdbuf -oL "$binary" settings)
    local child=$!
    while [[ ! $accepted ]] && read -r line <&3; do
        [[ $line != 'Time elapsed:'* ]] || seconds=${line##* }
        [[ $line != *'receiving rate:'* ]] || accepted=${line##* }
    done
    kill "$child" 2>/dev/null || true
    [[ $accepted ]] || die "cnsim ended early"
    awk -v work=$((routers * 2 * fill)) '{ print work / $1, $2 }' <<<"${seconds%s} $accepted"
}

# The 2014 release lets all the VCs of an input send at once, which shows in saturation.
time_anax() {
    local timed=$((8000000 / routers)) cycles marks=("$EPOCHREALTIME") likeness=()
    ((fill == 500)) || [[ $peer == cnsim ]] || likeness=(input_speedup=3)
    ((fill == 500)) || [[ $routing == min ]] || likeness+=(misroute_trigger=just_granted)
    for cycles in 1 $((1 + timed)); do
        "$anax" run --backend cpu --threads 1 "h=$h" "routing=$routing" "load=$load" "warmup=$fill" "cycles=$cycles" "${likeness[@]}" >row 2>log ||
            die "$(cat log)"
        marks+=("$EPOCHREALTIME")
    done
    awk -v work=$((routers * timed)) '{ printf "%f ", work / ($3 - 2 * $2 + $1) }' <<<"${marks[*]}"
    awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) place[$i] = i } NR == 2 { print $place["accepted_load"] }' row
}

median() {
    sort -g "$1" | sed -n "$(((repeats + 1) / 2))p"
}

for ((repeat = 0; repeat < repeats; repeat++)); do
    "time_$peer" >>peer_runs
    time_anax >>anax_runs
done
echo peer,h,routing,load,peer_rate,peer_accepted_load,anax_rate,anax_accepted_load,ratio
awk -v point="$peer,$h,$routing,$load" '{
    printf "%s,%.0f,%.4f,%.0f,%.4f,%.1f\n", point, $1, $2, $3, $4, $3 / $1
    exit ($4 > 1.03 * $2 || $4 < 0.97 * $2)
}' <<<"$(median peer_runs) $(median anax_runs)" || die "the two accepted different loads"
