// Blocks run one after another, in a seeded order. Within one, warps take turns of seeded lengths.
#include "tests/emulator/ptx/warp.h"
#include "tests/emulator/shuffle.h"

#include <string.h>

enum {
    MAX_WARPS = MAX_BLOCK_THREADS / LANES,
    // A turn is 2^0 to 2^9 basic blocks: short ones interleave, and long ones keep the cache warm.
    TURN_LENGTHS = 10
};

typedef struct {
    Run run;
    Warp *warps;
    uint32_t threads, warp_count;
    uint32_t *block_order;
    uint64_t random;
} Schedule;

static dim3 position_in(dim3 size, uint32_t index) {
    return (dim3){index % size.x, index / size.x % size.y, index / size.x / size.y};
}

static void set_triple(Row *rows, uint32_t lane, dim3 value) {
    rows[0][lane] = value.x;
    rows[1][lane] = value.y;
    rows[2][lane] = value.z;
}

static void start_warp(const Schedule *schedule, Warp *warp) {
    const PtxKernel *kernel = schedule->run.kernel;
    const PtxLaunch *launch = schedule->run.launch;
    Row *rows = warp->banks[0];
    memset(rows, (uint8_t)POISON, kernel->poisoned_count * sizeof(Row));
    memset(warp->local, (uint8_t)POISON, LANES * kernel->local_bytes);
    warp->living = 0;
    for (uint32_t lane = 0; lane < LANES && warp->number * LANES + lane < schedule->threads;
         lane++) {
        uint32_t bit = 1U << lane;
        warp->living |= bit;
        set_triple(rows + SPECIAL_THREAD, lane,
                   position_in(launch->block, warp->number * LANES + lane));
        set_triple(rows + SPECIAL_BLOCK_SIZE, lane, launch->block);
        set_triple(rows + SPECIAL_BLOCK, lane, schedule->run.block);
        set_triple(rows + SPECIAL_GRID_SIZE, lane, launch->grid);
        rows[SPECIAL_LANE][lane] = lane;
        rows[SPECIAL_LANE_BIT][lane] = bit;
        rows[SPECIAL_LOWER_LANES][lane] = bit - 1;
        rows[SPECIAL_HIGHER_LANES][lane] = ~(bit | (bit - 1));
        rows[SPECIAL_DYNAMIC_SHARED_BYTES][lane] = launch->shared_bytes;
    }
    warp->state = WARP_READY;
    warp->path_count = 1;
    warp->paths[0] = (Path){0, kernel->block_count, warp->living};
}

static void run_to_barrier(Schedule *schedule) {
    uint32_t running[MAX_WARPS];
    for (uint32_t index = 0; index < schedule->warp_count; index++) {
        running[index] = index;
    }
    for (uint32_t count = schedule->warp_count; count > 0;) {
        uint64_t draw = next_random(&schedule->random);
        uint32_t index = (uint32_t)(draw >> 32) % count;
        Warp *warp = &schedule->warps[running[index]];
        warp_run(warp, 1U << (uint32_t)draw % TURN_LENGTHS);
        if (warp->state != WARP_READY) {
            running[index] = running[--count];
        }
    }
}

// NULL if the warp has ended.
static const Instruction *barrier_of(const Warp *warp) {
    const PtxKernel *kernel = warp->run->kernel;
    if (warp->state == WARP_ENDED) {
        return NULL;
    }
    return &kernel->instructions[kernel->blocks[warp->paths[warp->path_count - 1].block].first];
}

static void require_same_barrier(const Warp *waiting, const Warp *other) {
    const PtxKernel *kernel = waiting->run->kernel;
    const Instruction *barrier = barrier_of(waiting);
    if (!barrier_of(other)) {
        warp_fault(waiting, barrier, first_lane(waiting->living),
                   "divergent barrier: warp %u has left", other->number);
    }
    if (barrier_of(other) != barrier) {
        warp_fault(waiting, barrier, first_lane(waiting->living),
                   "divergent barrier: warp %u waits at line %u", other->number,
                   kernel->annotations[barrier_of(other) - kernel->instructions].line);
    }
}

// Returns false if every warp has ended.
static bool pass_barrier(Schedule *schedule) {
    Warp *end = schedule->warps + schedule->warp_count;
    Warp *waiting = schedule->warps;
    while (waiting < end && waiting->state == WARP_ENDED) {
        waiting++;
    }
    if (waiting == end) {
        return false;
    }
    const Instruction *barrier = barrier_of(waiting);
    Run *run = &schedule->run;
    run->threads_met = run->votes = 0;
    for (Warp *warp = schedule->warps; warp < end; warp++) {
        require_same_barrier(waiting, warp);
        uint32_t votes =
            lanes_where(input_row(barrier, warp, 1), barrier->negates_predicate, warp->living);
        run->threads_met += (uint32_t)__builtin_popcount(warp->living);
        run->votes += (uint32_t)__builtin_popcount(votes);
        warp->state = WARP_RELEASED;
    }
    return true;
}

static void run_block(Schedule *schedule, uint32_t block) {
    Run *run = &schedule->run;
    run->block = position_in(run->launch->grid, block);
    memset(run->shared.start, (uint8_t)POISON, run->shared.bytes);
    for (uint32_t index = 0; index < schedule->warp_count; index++) {
        start_warp(schedule, &schedule->warps[index]);
    }
    do {
        run_to_barrier(schedule);
    } while (pass_barrier(schedule));
}

static bool run_blocks(Schedule *schedule, uint32_t count) {
    if (setjmp(schedule->run.escape)) {
        return false;
    }
    for (uint32_t index = 0; index < count; index++) {
        run_block(schedule, schedule->block_order[index]);
    }
    return true;
}

bool ptx_run(PtxKernel *kernel, const PtxLaunch *launch, char fault[PTX_FAULT_BYTES]) {
    uint32_t threads = launch->block.x * launch->block.y * launch->block.z;
    if (threads > kernel->max_threads || launch->parameter_bytes != kernel->parameter_bytes) {
        snprintf(fault, PTX_FAULT_BYTES,
                 "%.80s takes at most %u threads and %zu bytes of parameters, not %u and %zu",
                 kernel->name, kernel->max_threads, kernel->parameter_bytes, threads,
                 launch->parameter_bytes);
        return false;
    }
    if (kernel->launches++ ==
        0) { // It takes seconds for a large kernel, which most runs never launch.
        ptx_pack_registers(kernel);
    }
    uint32_t blocks = launch->grid.x * launch->grid.y * launch->grid.z;
    uint32_t warps = (threads + LANES - 1) / LANES;
    size_t shared_bytes = kernel->static_shared_bytes + launch->shared_bytes;
    Schedule schedule = {.run = {.kernel = kernel,
                                 .launch = launch,
                                 .shared = {scratch_array(shared_bytes, 1), shared_bytes},
                                 .fault = fault},
                         .warps = scratch_array(warps, sizeof(Warp)),
                         .threads = threads,
                         .warp_count = warps,
                         .block_order = scratch_array(blocks, sizeof(uint32_t)),
                         .random = launch->seed};
    Row *registers =
        aligned_alloc(sizeof(Row), (size_t)warps * kernel->register_count * sizeof(Row));
    require_host_memory(registers != NULL);
    char *frames = scratch_array((size_t)warps * LANES, kernel->local_bytes + 1);
    for (size_t index = 0; index < warps; index++) {
        schedule.warps[index] =
            (Warp){.banks = {registers + index * kernel->register_count, kernel->constants},
                   .run = &schedule.run,
                   .number = (uint32_t)index,
                   .local = frames + index * LANES * kernel->local_bytes};
    }
    shuffle(schedule.block_order, blocks, next_random(&schedule.random));
    bool healthy = run_blocks(&schedule, blocks);
    free(frames);
    free(registers);
    free(schedule.block_order);
    free(schedule.warps);
    free(schedule.run.shared.start);
    return healthy;
}
