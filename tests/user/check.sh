#!/usr/bin/env bash
# Modules of a user's own, from `anax new` to a stored campaign. Takes the program, the emulated
# one, the C compiler, and nvcc or an empty word.
# shellcheck disable=SC2016,SC2054 # The quoted dollars are awk's, and the commas are in lists of keys.
set -euo pipefail

anax=$1 emulated=$2 cc=$3 nvcc=$4
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# shellcheck source=tests/support/expect.sh
source "$root/tests/support/expect.sh"
cd "$scratch"
ulimit -c 0
cp "$root"/tests/user/modules/*.h .

# The compiler notes each use. Without optimisation a variant takes a quarter of the time.
cat >quick-cc <<END
#!/bin/sh
echo "\$*" >>"$scratch/compilations"
exec "$cc" "\$@" -O0 -UANAX_HOT_LOOP
END
chmod +x quick-cc
export CC=$scratch/quick-cc ANAX_CACHE_DIR=$scratch/cache ANAX_VARIANTS=auto

TORUS=(topology=torus sides=4x4 flow_control=wormhole packet_phits=20 warmup=0 cycles=2000)

# run STATUS COLUMNS KEYS..., which leaves the rows in ./rows.
run() {
    local status=0
    "$anax" run --backend cpu --threads 1 --columns "$2" "${@:3}" 2>said >table || status=$?
    ((status == $1)) || fail "exit status $status, not $1: ${*:3}"
    tail -n +2 table >rows
}

# rows_hold CONDITION, in awk, for each row. near(VALUE, EXPECTED, RELATIVE_TOLERANCE) is defined.
rows_hold() {
    awk -F, "function near(a, b, share) { return (a / b - 1) ^ 2 <= share ^ 2 }
        !($1) { bad = 1 } END { exit bad || !NR }" rows || fail "not $1: $(cat rows)"
}

halves_are_equal() {
    local half=$(($(wc -l <rows) / 2))
    [[ $(head -n "$half" rows) == $(tail -n "$half" rows) ]] || fail "they differ: $(cat rows)"
}

new_writes_files_and_keeps_others() {
    exits 0 "$anax" new routing mine
    exits 0 "$anax" new pattern near
    exits 0 "$anax" new congestion halve.h
    holds near.h near.near_share ./near.h
    exits 2 "$anax" new pattern mine
    holds mine.h ANAX_ROUTING
    exits 2 "$anax" new routing job2
    exits 0 "$anax" new header
    cmp module.h "$root/include/anax/module.h"
    exits 0 "$anax" keys mine.h
    holds said 'mine.threshold = 0' mine.detours
}

the_new_routing_is_ugal() {
    local keys=(traffic=adv_global load=0.3 warmup=500 cycles=1000)
    run 0 digest,misrouted_share routing=ugal,./mine.h ugal_threshold=-2,3 mine.threshold=-2,3 "${keys[@]}"
    halves_are_equal
    run 0 mine.detours,misrouted_share,packets_delivered routing=./mine.h "${keys[@]}"
    rows_hold 'near($1, $2 * $3, 1e-5)'
}

# The probe takes the paths of min, and the flood the destinations of uniform.
modules_serve_any_graph() {
    run 0 digest,offered_load routing=min routes=tables load=0.1,0.6 "${TORUS[@]}"
    mv rows expected
    run 0 digest,offered_load routing=./probe.h traffic=./flood.h load=0.1,0.6 "${TORUS[@]}"
    cmp rows expected
    run 0 probe.counted_hops,hops_mean,probe.longest,latency_max,probe.least,probe.balance,injected_load,packets_delivered \
        routing=./probe.h traffic=./flood.h probe.weight=0,1 "${TORUS[@]}"
    rows_hold 'near($1, $2, 1e-4) && $3 == $4 && $5 == -1 && near($6 + $8, $7 * 16 * 2000 / 20, 1e-5)'
}

# Half of the nodes send for half of the time. A queue without bound makes the same packets again.
a_pattern_may_rest_or_stop() {
    run 0 status,offered_load,flood.drawn,digest routing=./probe.h traffic=./flood.h flood.senders=8 \
        flood.period=500 load=0.2 source_queue=bounded,unbounded "${TORUS[@]:0:5}" cycles=30000
    rows_hold '$1 == "ok" && near($2, 0.2 / 4, 0.1) && near($3, $2 * 16 * 30000 / 20, 1e-4)'
    halves_are_equal
    run 0 probe.waited routing=./probe.h traffic=./flood.h load=1 source_queue=unbounded "${TORUS[@]}"
    rows_hold '$1 > 100'
}

# Most tries of this burst find no room.
a_pattern_hears_once_of_its_own_packets() {
    run 0 flood.drawn,flood.heard,packets_delivered traffic=./flood.h h=1 burst=200 injection_buffer=16
    rows_hold '$1 == 6 * 200 && $2 == $1 && $3 == $1'
    run 0 flood.drawn,flood.heard,packets_delivered traffic=./flood.h ranks=3 job2.traffic=uniform h=1 \
        load=0.2 warmup=0 cycles=2000
    rows_hold '$1 > 0 && $2 == $1 && $3 > 1.5 * $1'
}

faults_are_errors_with_a_path() {
    run 1 status routing=./probe.h traffic=./flood.h probe.weight=1 probe.mistake=0:6,9:11 "${TORUS[@]}"
    [[ $(sort rows | uniq -c | xargs) == '9 error 1 ok' ]] || fail "$(cat rows)"
    holds said 'mistake=1): error: ./probe.h: on_plan sent a packet to port 200, and this router has ports 0 to 4' \
        'on_plan sent a packet to VC 9, and ANAX_VCS gives that link VCs 0 to 3' \
        'port 0, which leads to another node' 'on_plan called anax_occupancy, which that hook may not' \
        'called anax_place_of_router with 4294967295' 'on_plan called anax_port_state,' \
        'on_choose sent a packet to VC' 'called anax_random twice with the draw 3' \
        'called anax_neighbor for port 0, which leads to no router'
    # Each node has the number of its router, and the fault is at the third router.
    local step='port [1-4] VC'
    grep -qE "port 200.* at node ([0-9]+), for node [0-9]+\. Its path: router \1 $step 0 > router [0-9]+ $step 1 > router [0-9]+$" said ||
        fail "no path"
    run 1 status routing=./probe.h traffic=./flood.h probe.mistake=7 load=0.001 topology=torus sides=4x4 \
        flow_control=wormhole packet_phits=20 warmup=auto
    holds said 'over 250 links without bringing it' '... > router'
    run 1 status routing=./probe.h traffic=./flood.h flood.beyond=20 "${TORUS[@]}"
    holds said './flood.h: on_destination returned node' 'the nodes are 0 to 15. That was at node'
    run 136 status routing=./probe.h traffic=./flood.h flood.share=0 "${TORUS[@]}"
    holds said 'division by zero, most likely in a module'
}

a_deadlock_is_no_saturation() {
    run 1 status routing=./probe.h traffic=./flood.h probe.mistake=8 probe.weight=0,1 load=1 seed=2 \
        "${TORUS[@]:0:5}" cycles=100000
    rows_hold '$1 == "deadlock"'
    run 0 status routing=./probe.h traffic=./flood.h probe.mistake=8 load=1 "${TORUS[@]:0:5}" cycles=3000
    holds said 'may be a deadlock'
    # Here the first hops of the plans form no cycle, and only the choices do.
    run 1 status routing=./escape.h escape.stubborn=1 topology=mesh sides=6x6 p=2 input_queues=voq \
        local_buffer=8 load=0.5 warmup=0 cycles=15000
    rows_hold '$1 == "deadlock"'
}

# Each node has one flow, which gets the rate, or after the timer twice that.
a_control_sets_the_rate() {
    run 0 accepted_load,brake.rate,brake.hold,brake.paced,packets_delivered congestion=./brake.h \
        brake.rate=0.05,0.125 brake.hold=0,300 topology=hyperx sides=8 traffic=shift load=0.6 warmup=1500 cycles=8000
    rows_hold 'near($1, $2 * ($3 ? 2 : 1), 0.02) && near($4, $5, 0.01)'
    run 1 status congestion=./brake.h brake.rate=1 topology=hyperx sides=8 traffic=shift load=0.6
    holds said 'on_notice gave a flow at ANAX_ONE a state'
}

mistakes_are_told_at_their_lines() {
    sed 's/const AnaxPlace middle/const AnaxPlace midle/' mine.h >typo.h
    exits 2 "$anax" run routing=min,./typo.h --out typo
    holds said "./typo.h:$(grep -n 'is_leaving ? middle' typo.h | cut -d: -f1):" 'does not compile'
    [[ ! -e typo/results.csv ]] || fail "points ran"
    exits 2 "$anax" run routing=./mine.h --variants builtin
    holds said 'must be compiled'
    CC=absent-cc run 1 status routing=min,./mine.h cycles=100
    [[ $(xargs <rows) == 'ok error' ]] || fail "$(cat rows)"
    holds said absent-cc
}

check_finds_cycles() {
    mkdir 'my own'
    cp escape.h 'my own'
    local keys=('routing=my own/escape.h' topology=mesh sides=4x4 warmup=0 cycles=500 --quick --backend cpu)
    exits 0 "$anax" check "${keys[@]}"
    holds said 'agrees in all' 'between all pairs of 16 nodes, in at most 6 hops' 'none under cut-through'
    exits 1 "$anax" check "${keys[@]}" escape.stubborn=1
    # The shortest cycle of a mesh is a square.
    grep -qE '^  router ([0-9]+)( port [1-4] VC 1 > router [0-9]+){3} port [1-4] VC 1 > router \1$' said ||
        fail "no square"
}

a_campaign_keeps_the_file() {
    local sweep=(routing=min,./mine.h load=0.1,0.2 warmup=500 cycles=1000 --out study)
    exits 0 "$anax" run "${sweep[@]}" mine.threshold=1:2
    cp study/results.csv first.csv
    exits 0 "$anax" run --points first.csv --out again
    exits 0 "$anax" diff study again
    exits 0 "$anax" run "${sweep[@]}" mine.threshold=1:3
    holds said '6 of 8 points are already done'
    cp mine.h old.h
    sed -i 's/straight <= detour/straight < detour/' mine.h
    exits 0 "$anax" run "${sweep[@]}" mine.threshold=1:2 --shard 0/2
    mv old.h mine.h
    mkdir elsewhere
    mv study elsewhere
    (cd elsewhere && exits 0 "$anax" resume study)
    exits 1 "$anax" diff elsewhere/study first.csv
    holds said ./mine.h
    ! grep -q routing=min said || fail "the baselines changed"
    exits 0 "$anax" run "${sweep[@]:0:4}" --out elsewhere/study mine.threshold=1:2
    holds said '6 of 6 points are already done'
    cmp elsewhere/study/results.csv first.csv
}

a_folder_that_is_opened_compiles_nothing() {
    rm compilations
    export ANAX_CACHE_DIR=$scratch/empty
    exits 0 "$anax" status again
    exits 0 "$anax" merge again
    exits 0 "$anax" report again --y mine.detours
    holds again/report.html ./mine.h
    # One panel has the baseline, and a curve for each threshold.
    exits 0 "$anax" report again
    [[ $(grep -c '^plot ' again/figures/latency_mean.gp) == 1 ]] || fail "not one panel"
    exits 0 "$anax" diff again first.csv
    exits 0 "$anax" resume again --dry-run
    [[ ! -e compilations && ! -e empty/variants ]] || fail "the compiler ran"
    export ANAX_CACHE_DIR=$scratch/cache
}

# These digests are the promise that version 1 of anax/module.h keeps its results.
executors_agree_and_keep_their_digests() {
    local keys=(routing=./probe.h probe.weight=1 traffic=./near.h congestion=./halve.h h=1 p=2
        global_latency=20 load=0.9 warmup=200 cycles=900)
    CC=$cc run 0 digest,halve.cuts,near.near_packets "${keys[@]}"
    holds rows 0xa9ea9cb7c9f7cfa5,18,619
    [[ $nvcc ]] || return 0
    mv rows expected
    CC=$cc CUDACXX=$nvcc anax=$emulated run 1 digest,halve.cuts,near.near_packets "${keys[@]}" \
        probe.mistake=0,2 --backend cuda
    [[ $(head -n 1 rows) == $(<expected) ]] || fail "the GPU differs: $(cat rows)"
    holds said 'on_plan sent a packet to VC 9' 'VC 1 > router'
}

a_gpu_without_nvcc_leaves_them_to_the_cpu() {
    export CUDACXX=absent-nvcc ANAX_PREFER_GPU=1
    anax=$emulated run 0 digest routing=ugal,./mine.h warmup=0 cycles=100 --backend auto
    halves_are_equal
    holds said 'and CPU' absent-nvcc
    anax=$emulated run 1 status routing=ugal,./mine.h warmup=0 cycles=100 --backend cuda
    holds said 'routing=./mine.h): error: its module cannot run on the GPU'
}

run_tests new_writes_files_and_keeps_others the_new_routing_is_ugal modules_serve_any_graph \
    a_pattern_may_rest_or_stop a_pattern_hears_once_of_its_own_packets \
    faults_are_errors_with_a_path a_deadlock_is_no_saturation \
    a_control_sets_the_rate mistakes_are_told_at_their_lines check_finds_cycles \
    a_campaign_keeps_the_file a_folder_that_is_opened_compiles_nothing \
    executors_agree_and_keep_their_digests a_gpu_without_nvcc_leaves_them_to_the_cpu
