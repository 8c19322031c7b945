#include "bench/cases.h"

const CheckCase CHECK_CASES[] = {
    {"routing=min load=0.4", false},
    {"routing=min traffic=adv_global load=1 global_buffer=32", false},
    {"routing=valiant traffic=adv_local load=0.8 wiring=consecutive", false},
    {"routing=valiant_router traffic=adv_consecutive load=0.6 arbiter=round_robin", false},
    {"routing=ugal traffic=adv_global adv_offset=h load=0.7 ugal_threshold=2", false},
    {"routing=pb traffic=adv_global load=0.9 pb_threshold=1", false},
    {"routing=pb traffic=hotspot hotspot_source_share=0.2 hotspot_targets=2 arbiter=oldest_first",
     false},
    {"routing=min traffic=random_permutation load=1 transit_priority=no allocator_iterations=1",
     false},
    {"routing=ugal traffic=shift shift_offset=9 load=1 input_speedup=2 packet_phits=3", false},
    {"routing=valiant traffic=bit_complement load=0.5 router_delay=3 local_latency=7", false},
    {"routing=pb traffic=bit_reversal g=3 load=1 injection_buffer=16", false},
    {"routing=min traffic=transpose p=3 a=3 h=3 g=5 load=0.9 local_buffer=8", false},
    {"routing=valiant p=2 a=1 h=5 g=3 load=1 packet_phits=1 global_latency=5", false},
    {"routing=min p=4 a=3 g=1 load=1 local_latency=12 warmup=990 cycles=1100", false},
    {"routing=pb p=30 a=3 h=8 g=3 load=0.3", false},
    {"routing=ugal p=70 a=2 h=57 g=2 load=0.6 local_vcs=8 global_vcs=8", false},
    {"routing=valiant p=4 a=2 h=1 load=1 allow_deadlock=yes local_vcs=1 global_vcs=1 global_buffer=8 local_buffer=8 warmup=0 cycles=1500",
     false},
    {"routing=ugal traffic=hotspot hotspot_source_share=0.2 load=0.6 interval=37 links=yes", false},
    {"routing=pb local_latency=1 global_latency=1 load=0.8", true},
    {"routing=valiant_router local_latency=40 global_latency=6 load=0.5", true},
    {"routing=min p=2 a=2 g=1 packet_phits=1 load=1 cycles=140000", true},
    {"routing=pb h=4 traffic=adv_global adv_offset=h load=0.5", true},
    {"routing=valiant p=1 a=64 h=1 g=3 load=1", true},
    {"routing=min h=8 load=0.4 warmup=200 cycles=200", true},
    {"routing=pb h=8 traffic=adv_global load=0.6 warmup=200 cycles=200", true},
};
const size_t CHECK_CASE_COUNT = sizeof CHECK_CASES / sizeof *CHECK_CASES;

const BenchCase BENCH_CASES[] = {
    {"h2", "h=2 routing=min traffic=uniform load=0.4", 10000, 0x4b09f6ae7e4b2a01},
    {"h4", "h=4 routing=min traffic=uniform load=0.4", 10000, 0xe938411b964bbdf6},
    {"h8", "h=8 routing=min traffic=uniform load=0.4", 3000, 0x83219cd7992959fd},
    {"h8-saturated", "h=8 routing=min traffic=uniform load=1", 2000, 0x02387f7d02f09259},
    {"h8-pb", "h=8 routing=pb traffic=adv_global load=0.3", 2000, 0x669901fe3cc1419f},
};
const size_t BENCH_CASE_COUNT = sizeof BENCH_CASES / sizeof *BENCH_CASES;
