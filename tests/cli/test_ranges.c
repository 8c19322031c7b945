// Every figure of every table lies in its range, over random valid points.
#include "anax/anax.h"
#include "core/arithmetic.h"
#include "core/random.h"
#include "tests/cli/runs.h"
#include "tests/core/checks.h"

#include <csv.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    POINTS = 300,
    MOST_COLUMNS = 1024
};

#define OPTIONS(...) ((const char *const[]){__VA_ARGS__, NULL})

// A point takes one option of each line. Those that do not fit together are skipped.
static const char *const *const PARTS[] = {
    OPTIONS("h=1 p=2 routing=min", "h=1 p=3 routing=valiant", "h=1 p=2 routing=pb",
            "h=1 p=2 routing=ugal", "h=2 g=3 routing=olm", "h=2 g=3 routing=ofar",
            "h=1 p=2 routing=contention", "topology=fattree radix=4 up_routing=spray",
            "topology=fattree levels=2 radix=6"),
    OPTIONS("", "", "packet_phits=1", "packet_phits=32",
            "flow_control=wormhole packet_phits=12 flit_phits=3"),
    OPTIONS("", "global_latency=7 local_latency=3", "global_latency=40 router_delay=4"),
    OPTIONS("", "", "arbiter=oldest_first", "transit_priority=no", "starvation_limit=50",
            "input_speedup=2"),
    OPTIONS("", "", "congestion=qcn qcn_sample=16", "congestion=contention endpoint_threshold=1"),
    OPTIONS("", "", "", "node_gbps=43", "local_gbps=61 internal_speedup=1.4",
            "global_gbps=250 node_gbps=130",
            "internal_speedup=3 output_buffer=96 credit_delay=5 packet_gap=2",
            "injection_vcs=3 input_queues=voq"),
};
static const char *const *const STEADY_PARTS[] = {
    OPTIONS("warmup=0 cycles=9", "warmup=300 cycles=1", "warmup=100 cycles=700",
            "warmup=950 cycles=1200"),
    OPTIONS("load=1", "load=0.2", "load=0.003", "load=0.7"),
    OPTIONS(
        "traffic=uniform", "traffic=transpose", "traffic=adv_global",
        "traffic=hotspot hotspot_source_share=0.4 hotspot_targets=2",
        "traffic=hotspot hotspot_source_share=0.5 hotspot_start=3 hotspot_end=200",
        "traffic=hotspot_classic hotspot_share=0.5",
        "traffic=hotspot hotspot_source_share=0.3 phase2.start=150 phase2.traffic=uniform",
        "phase2.start=5 phase2.traffic=hotspot phase2.hotspot_source_share=0.3",
        "traffic=datacenter flow_sizes=web phit_bytes=1024",
        "traffic=datacenter flow_sizes=web phit_bytes=256 header_bytes=70 last_packet=short",
        "traffic=datacenter flow_sizes=frontend phit_bytes=4096 ranks=6 job2.traffic=hotspot job2.hotspot_source_share=0.5"),
};
static const char *const *const ENDING_PARTS[] = {
    OPTIONS("max_cycles=300", "max_cycles=9000", "max_cycles=9000"),
    OPTIONS("burst=7 traffic=shift", "burst=40 traffic=hotspot hotspot_source_share=0.3",
            "traffic=allreduce message_bytes=9000 iterations=2",
            "traffic=broadcast message_bytes=1",
            "traffic=alltoall message_bytes=7000 header_bytes=30 last_packet=short",
            "traffic=alltoall message_bytes=3000 ranks=5 start=77 job2.traffic=uniform",
            "traffic=training model=lenet phit_bytes=32768 ranks=4",
            "traffic=trace trace=flows.csv", "traffic=trace trace=stencil ranks_per_node=9",
            "traffic=tasks tree_height=4 task_cycles=60 balancer=vector"),
};

typedef struct {
    char name[64];
    double low, high;
} Range;

typedef struct {
    const char *file;
    Range ranges[MOST_COLUMNS];
    double row[MOST_COLUMNS];
    size_t line, column, columns, checked;
    void (*check_row)(const void *table);
} Table;

// The columns of records have the range of the result with their name, or else of their kind.
static Range range_of(const char *name) {
    Range range = {.low = 0, .high = INFINITY};
    snprintf(range.name, sizeof range.name, "%s", name);
    AnaxDescription fact;
    for (size_t each = 0; anax_describe_result(each, ANAX_FACT_NAME, &fact); each++) {
        if (strcmp(fact.text, name) == 0) {
            anax_describe_result(each, ANAX_FACT_ALLOWED, &fact);
            range.low = strtod(fact.text, NULL);
            range.high = strcmp(fact.text, "0 to 1") == 0 ? 1 : INFINITY;
        }
    }
    range.high =
        strcmp(name, "utilization") == 0 || strcmp(name, "cumulative_share") == 0 ? 1 : range.high;
    return range;
}

static void take_cell(void *cell, size_t length, void *context) {
    Table *table = context;
    const char *text = length ? cell : "";
    const size_t column = table->column++;
    assert_true(column < MOST_COLUMNS);
    if (table->line == 0) {
        table->ranges[table->columns++] = range_of(text);
        return;
    }
    char *end = NULL;
    const double value = strtod(text, &end);
    table->row[column] = length == 0 || *end ? (double)NAN : value;
    const Range *range = &table->ranges[column];
    if (length > 0 && !*end && !(isfinite(value) && value >= range->low && value <= range->high)) {
        fail_msg("%s, line %zu (series or row %g): %s is %s", table->file, table->line + 1,
                 table->row[0], range->name, text);
    }
    table->checked += isnan(table->row[column]) ? 0U : 1U;
}

static void end_line(int terminator, void *context) {
    (void)terminator;
    Table *table = context;
    if (table->line++ > 0 && table->check_row) {
        table->check_row(table);
    }
    table->column = 0;
}

static double cell(const Table *table, const char *name) {
    size_t column = 0;
    while (strcmp(table->ranges[column].name, name) != 0) {
        assert_true(++column < table->columns);
    }
    return table->row[column];
}

// Holds too if either is empty.
#define assert_at_most(table, low, high)                                                        \
    if ((low) > (high)) {                                                                       \
        fail_msg("series %g: %s is %g, and %s is %g", (table)->row[0], #low, low, #high, high); \
    }

// For each row of results. A flow can beat its minimal path only by spreading over slow links.
static double least_slowdowns[POINTS + 1];

static void check_flow(const void *row) {
    const Table *table = row;
    assert_at_most(table, least_slowdowns[(size_t)cell(table, "row")], cell(table, "slowdown"));
}

static void check_result(const void *row) {
#define OF(name) cell(row, #name)
    const Table *table = row;
    const double least_slowdown = !(fmin(OF(local_gbps), OF(global_gbps)) < OF(node_gbps));
    least_slowdowns[table->line - 1] = least_slowdown;
    assert_at_most(table, least_slowdown, OF(slowdown_mean));
    assert_at_most(table, least_slowdown, OF(slowdown_p50));
    // The points with a header have last_packet=short.
    const double shortest = OF(header_bytes) > 0 ? 1 : OF(packet_phits);
    const double edge = OF(packet_phits) / OF(cycles), rounding = 2e-4;
    assert_at_most(table, OF(latency_p50), OF(latency_p99));
    assert_at_most(table, OF(latency_p99), OF(latency_p999));
    assert_at_most(table, OF(latency_p999), OF(latency_max));
    assert_at_most(table, shortest, OF(latency_mean));
    assert_at_most(table, OF(latency_mean), OF(latency_max));
    assert_at_most(table, OF(accepted_load), 1 + (isnan(edge) ? 0 : edge));
    assert_at_most(table, fabs(OF(local_hops_mean) + OF(global_hops_mean) - OF(hops_mean)),
                   rounding);
    assert_at_most(
        table, OF(realised_rack_share) + OF(realised_cluster_share) + OF(realised_datacenter_share),
        1 + rounding);
    assert_at_most(table, OF(fct_p50_us), OF(fct_p99_us));
    assert_at_most(table, OF(slowdown_p50), OF(slowdown_p99));
    assert_at_most(table, OF(exposed_cycles), OF(iteration_cycles));
    assert_at_most(table, OF(busbw), OF(node_gbps) / 8);
    assert_at_most(table, OF(speedup), OF(processors_used));
    assert_at_most(table, OF(processes_per_processor), OF(processes_max));
    assert_at_most(table, OF(first_throttle_cycles), OF(median_throttle_cycles));
    assert_at_most(table, OF(completion_cycles), OF(max_cycles) + OF(packet_phits));
    if (isnan(OF(message_slots))) {
        assert_at_most(table, OF(injected_load), OF(offered_load));
    }
#undef OF
}

// Returns its rows.
static size_t check_table(const char *file, void (*check_row)(const void *table)) {
    Table *table = freed_later(calloc(1, sizeof *table));
    table->file = file;
    table->check_row = check_row;
    const char *csv = read_file(file);
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_APPEND_NULL);
    assert_int_equal(csv_parse(&parser, csv, strlen(csv), take_cell, end_line, table), strlen(csv));
    csv_free(&parser);
    assert_true(table->checked > POINTS);
    return table->line - 1;
}

static void write_options(FILE *file, const char *const *const *parts, size_t count,
                          uint64_t *draws) {
    for (const char *const *const *part = parts; part < parts + count; part++) {
        size_t options = 1;
        while ((*part)[options]) {
            options++;
        }
        for (const char *letter = (*part)[mix64(++*draws) % options]; *letter; letter++) {
            fputc(*letter == ' ' ? '\n' : *letter, file);
        }
        fputc('\n', file);
    }
}

static void write_points(void) {
    FILE *file = fopen("points.ini", "w");
    assert_non_null(file);
    uint64_t draws = 0;
    for (int point = 0; point < POINTS; point++) {
        fprintf(file, "[%d]\nseed=%d\n", point, point);
        write_options(file, PARTS, COUNT_OF(PARTS), &draws);
        if (point % 2) {
            write_options(file, STEADY_PARTS, COUNT_OF(STEADY_PARTS), &draws);
        } else {
            write_options(file, ENDING_PARTS, COUNT_OF(ENDING_PARTS), &draws);
        }
    }
    assert_int_equal(fclose(file), 0);
}

static void figures_keep_to_their_ranges(void **state) {
    (void)state;
    write_points();
    write_file("flows.csv",
               "start,source,destination,bytes\n0,0,3,40000\n200,1,3,900\n900,5,0,1\n");
    const ProgramRun run =
        ANAX("run", "points.ini", "--skip-invalid", "--out=out", ON_CPU, "interval=97",
             "buffers=groups", "links=yes", "node_stats=yes", "histogram=yes", "flows=yes");
    assert_between(run.err, run.status, 0, 1);
    assert_between("valid points", check_table("out/results.csv", check_result), POINTS / 2.0,
                   POINTS);
    static const char *const RECORDS[] = {"timeseries", "buffers", "links",
                                          "nodes",      "latency", "flows"};
    for (size_t each = 0; each < COUNT_OF(RECORDS); each++) {
        check_table(formatted("out/%s.csv", RECORDS[each]),
                    strcmp(RECORDS[each], "flows") == 0 ? check_flow : NULL);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(figures_keep_to_their_ranges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
