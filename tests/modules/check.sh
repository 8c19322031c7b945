#!/usr/bin/env bash
# Adds the example modules to a copy of the source tree, by a line each in the list of modules, and
# holds them to theory. The copy has its assertions on, and a planted change to UGAL, since a second
# copy would take as long again to build. Takes cmake and the C compiler.
set -euo pipefail

cmake=$1 cc=$2
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# shellcheck source=tests/support/expect.sh
source "$root/tests/support/expect.sh"
cd "$scratch"
cp -r "$root"/{CMakeLists.txt,bench,cmake,examples,host,include,kernels,results,scripts,tests,workloads} .

# add_module FILE FOLDER SECTION [WORD], at the end of its section.
add_module() {
    local list=kernels/router/modules.txt
    cp "$1" "kernels/$2/"
    echo >>$list
    sed -i "/^\[$3\]/,/^\$/ s|^\$|$2/${1##*/} ${4:-}\n|" $list
}

a_line_each_adds_them() {
    add_module examples/modules/every_nth.h routing routing every_nth
    add_module examples/modules/pacing.h congestion congestion pacing
    add_module examples/modules/crossings.h observe service
    add_module examples/modules/full_mesh.h topology topology full_mesh
    add_module tests/modules/chords.h topology topology chords
    sed -i 's/plan->hop) >$/&=/' kernels/routing/weighing.h # UGAL takes the detour on a tie.
    exits 0 "$cmake" -S . -B build -G 'Unix Makefiles' -DCMAKE_RULE_MESSAGES=OFF \
        "-DCMAKE_C_COMPILER=$cc" -DCMAKE_BUILD_TYPE=Quick -DCMAKE_C_FLAGS=-Og -DANAX_CUDA=OFF \
        -DANAX_WERROR=ON
    exits 0 "$cmake" --build build --target program anax-emulated
    exits 0 build/anax keys
    holds said detour_period pace_cycles crossings mesh_routers
}

run() {
    rm -rf out
    exits 0 build/anax run --out out "$@"
}

cell() {
    awk -F, -v name="$1" 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) column = i }
        NR == 2 && column { print $column }' out/results.csv
}

# near VALUE EXPECTED RELATIVE_TOLERANCE, of which the first two are expressions.
near() {
    awk "BEGIN { off = ($1) / ($2) - 1; exit !(off * off <= $3 * $3) }" || fail "$1 is not $2"
}

executors_agree() {
    exits 0 build/anax-emulated check warmup=100 cycles=500 --variants builtin "$@"
    holds said 'CPU, ' 'split groups: agrees'
}

the_routing_detours_its_share() {
    run routing=every_nth detour_period=5 load=0.2
    near "$(cell misrouted_share)" 1/5 0.03
    near "$(cell detours_started)" "$(cell packets_delivered)/5" 0.03
    executors_agree routing=every_nth
    exits 2 build/anax run routing=every_nth detour_period=0
    holds said detour_period '1 to 1000'
}

# At load 1, the next packet of 8 phits comes 7 cycles after the pace allows it, on average.
the_congestion_control_keeps_its_pace() {
    run congestion=pacing pace_cycles=64 load=1
    near "$(cell accepted_load)" '8/(64+7)' 0.01
    executors_agree congestion=pacing load=1
}

the_observer_counts_a_router_more_than_a_packet_has_hops() {
    run crossings=yes
    near "$(awk -F, '{ sum += $NF } END { print sum }' out/crossings.csv)" \
        "$(cell packets_delivered)*($(cell hops_mean)+1)" 0.01
    executors_agree crossings=yes
}

# Of a node's 15 destinations, 14 lie a link of 10 cycles away.
the_topology_has_its_unloaded_latency() {
    run topology=full_mesh load=0.002 cycles=500000
    near "$(cell latency_mean)" '1+8+10*14/15' 0.015
    executors_agree topology=full_mesh congestion=qcn traffic=hotspot
    run topology=full_mesh traffic=allreduce message_bytes=4KiB
    [[ $(cell status) == ok ]] || fail "an all-reduce on the mesh is $(cell status)"
}

# Between its nodes' local links a packet takes one of any of the seven classes alike. Each of the
# three has half a node's speed, which adds a packet's time. Two links share the last class's packets.
a_graph_has_eight_classes_parallel_links_and_nodes_with_two_ports() {
    run topology=chords global_latency=20 load=0.02 cycles=200000 links=yes
    near "$(cell hops_mean)" 3 0
    near "$(cell latency_mean)" '1+8+3*8+2*10+(10+20+1+8+15+22+29)/7' 0.02
    near "$(cell packets_delivered)" '8*200000*0.02/8' 0.05
    near "$(awk -F, '$(NF - 5) == 9 { sum += $(NF - 2) } END { print sum }' out/links.csv)" \
        "$(cell packets_delivered)/14" 0.2
    executors_agree topology=chords load=0.9 links=yes paths=2
    executors_agree topology=chords chord_latency=5 flow_control=wormhole flit_phits=2
    run topology=chords traffic=allreduce message_bytes=4KiB congestion=qcn
    [[ $(cell status) == ok ]] || fail "an all-reduce on the chords is $(cell status)"
}

the_nightly_run_catches_the_planted_change() {
    if cmp -s {"$root",.}/kernels/routing/weighing.h; then fail "the change was not planted"; fi
    ANAX_BUILD_DIR=$scratch/build exits 1 scripts/regenerate --backend=cpu --quick \
        --program=build/anax latency_throughput
    holds said 'latency_throughput: CHANGED' routing=ugal 'latency_mean: ' '0 missing, 0 added'
    if grep -E 'routing=(min|valiant)' said; then fail "a routing that was not touched changed"; fi
}

run_tests a_line_each_adds_them the_routing_detours_its_share the_congestion_control_keeps_its_pace \
    the_observer_counts_a_router_more_than_a_packet_has_hops the_topology_has_its_unloaded_latency \
    a_graph_has_eight_classes_parallel_links_and_nodes_with_two_ports \
    the_nightly_run_catches_the_planted_change
