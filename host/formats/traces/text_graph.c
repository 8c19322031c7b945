// Gives each rank a text workload's program, with its own groups.
#include "core/arithmetic.h"
#include "core/limits.h"
#include "host/formats/traces/notes.h"
#include "host/formats/traces/text_program.h"

#include <inttypes.h>
#include <stdlib.h>

// A group has so many ranks, so far apart. Groups fill blocks of their product.
typedef struct {
    uint32_t sizes[GROUPINGS], strides[GROUPINGS];
} Groups;

// Fewer ranks than the file's are its first stages, and at most one stage a smaller one.
static uint32_t stages_among(const TextWorkload *workload, uint32_t ranks) {
    return ranks < workload->ranks
               ? (uint32_t)divide_up((uint64_t)ranks * workload->stages, workload->ranks)
               : workload->stages;
}

static bool has_experts(const TextWorkload *workload) {
    return workload->groupings & (1U << AMONG_EXPERTS | 1U << AMONG_EXPERT_DATA);
}

// The ranks of a stage are a multiple of this.
static uint64_t least_ranks(const TextWorkload *workload) {
    return (uint64_t)workload->tensor * (has_experts(workload) ? workload->experts : 1);
}

static bool is_shape_sound(TraceBuilder *builder, const TextWorkload *workload, TextShape shape) {
    const bool lacks_dimension = needs_first_dimension(workload) && shape.first_dimension == 0;
    if (shape.ranks == 0 || lacks_dimension) {
        return refuse_trace(builder, "the file does not say %s%s%s; give %s%s%s",
                            shape.ranks ? "" : "how many ranks run it",
                            shape.ranks || !lacks_dimension ? "" : ", or ",
                            lacks_dimension ? "how many ranks its first dimension has" : "",
                            shape.ranks ? "" : "trace_ranks",
                            shape.ranks || !lacks_dimension ? "" : " and ",
                            lacks_dimension ? "trace_dimension" : "");
    }
    const uint32_t stages = stages_among(workload, shape.ranks);
    if (shape.ranks % stages != 0 || shape.ranks / stages % least_ranks(workload) != 0) {
        return refuse_trace(
            builder,
            "%u ranks do not fill its groups; trace_ranks must be a multiple of %" PRIu64
            " (model_parallel_NPU_group%s)%s",
            shape.ranks, least_ranks(workload), has_experts(workload) ? " times ep" : "",
            stages > 1 ? " in each of the pipeline's stages" : "");
    }
    return !needs_first_dimension(workload) || shape.ranks / stages % shape.first_dimension == 0 ||
           refuse_trace(builder, "trace_dimension must divide the %u ranks", shape.ranks / stages);
}

static Groups groups_of(const TextWorkload *workload, TextShape shape) {
    const uint32_t ranks = shape.ranks / stages_among(workload, shape.ranks);
    const uint32_t first = max_u32(shape.first_dimension, 1), tensor = workload->tensor;
    const uint32_t replica = (uint32_t)least_ranks(workload);
    return (Groups){.sizes = {[AMONG_NONE] = 1,
                              [AMONG_ALL] = ranks,
                              [AMONG_FIRST_DIMENSION] = first,
                              [AMONG_OTHER_DIMENSIONS] = ranks / first,
                              [AMONG_TENSOR] = tensor,
                              [AMONG_DATA] = ranks / tensor,
                              [AMONG_EXPERTS] = replica / tensor,
                              [AMONG_EXPERT_DATA] = ranks / replica},
                    .strides = {[AMONG_NONE] = 1,
                                [AMONG_ALL] = 1,
                                [AMONG_FIRST_DIMENSION] = 1,
                                [AMONG_OTHER_DIMENSIONS] = first,
                                [AMONG_TENSOR] = 1,
                                [AMONG_DATA] = tensor,
                                [AMONG_EXPERTS] = tensor,
                                [AMONG_EXPERT_DATA] = replica}};
}

static bool fits(TraceBuilder *builder, const TextWorkload *workload, TextShape shape,
                 uint32_t steps) {
    const uint32_t most = MAX_TEXT_OPS / steps,
                   stage = shape.ranks / stages_among(workload, shape.ranks);
    const uint64_t unit =
        needs_first_dimension(workload) ? shape.first_dimension : least_ranks(workload);
    const uint64_t offer = min_u32(most, stage) / unit * unit;
    char remedy[100] = "run fewer rows or passes";
    if (offer > 1) {
        snprintf(remedy, sizeof remedy, "give trace_ranks=%" PRIu64 "%s or fewer", offer,
                 offer == stage ? ", which is one pipeline stage," : "");
    }
    return shape.ranks <= most ||
           refuse_trace(
               builder,
               "%u ranks of %u operations each are beyond the %d that a text workload may have; %s",
               shape.ranks, steps, MAX_TEXT_OPS, remedy);
}

static uint64_t buffer_bytes(TraceBuilder *builder, const RowPart *part, const Groups *groups,
                             TextShape shape) {
    const bool is_part = part->collective == COLLECTIVE_ALLGATHER && !shape.gathers_whole;
    const uint64_t bytes = part->bytes * (is_part ? groups->sizes[part->among] : 1);
    if (bytes > MAX_MESSAGE_BYTES) {
        refuse_trace(builder, "this allgather's parts make more than 1 TiB; if its size is the "
                              "whole buffer, give trace_allgather=whole");
    }
    return bytes;
}

// A group runs its collectives one by one, so those of weights have groups of their own.
typedef struct {
    uint32_t numbers[GROUPINGS][2];
} OwnGroups;

// Its first rank adds a group.
static OwnGroups join_groups(TraceBuilder *builder, const TextProgram *program,
                             const Groups *groups, IdMap *numbers, uint32_t rank) {
    OwnGroups own = {0};
    for (uint32_t each = 0; each < 2 * GROUPINGS; each++) {
        const uint32_t among = each / 2, size = groups->sizes[among],
                       stride = groups->strides[among];
        if (!program->uses_group[among][each % 2]) {
            continue;
        }
        const uint32_t first = rank - rank / stride % size * stride;
        const uint64_t key = (uint64_t)each << 32 | first;
        if (first == rank &&
            !id_map_add(numbers, key, add_strided_group(builder, first, stride, size))) {
            trace_out_of_memory(builder);
        }
        own.numbers[among][each % 2] = id_map_find(numbers, key);
    }
    return own;
}

static void add_ranks(TraceBuilder *builder, const TextProgram *program, const Groups *groups,
                      TextShape shape) {
    IdMap numbers = {0};
    builder->ranks = shape.ranks;
    for (uint32_t rank = 0; rank < shape.ranks && is_building(builder); rank++) {
        const OwnGroups own = join_groups(builder, program, groups, &numbers, rank);
        const uint32_t first = builder->op_count;
        for (const TextStep *step = program->steps;
             step < program->steps + program->step_count && is_building(builder); step++) {
            const RowPart *part = step->part;
            builder->line = step->line;
            const uint32_t op =
                part ? add_collective(
                           builder, rank,
                           (CollectiveCall){own.numbers[part->among][step->is_of_weights],
                                            part->collective,
                                            buffer_bytes(builder, part, groups, shape), 0})
                     : add_wait(builder, rank, step->picoseconds);
            for (size_t each = 0; each < 2 && step->after[each] != NO_STEP; each++) {
                add_edge(builder, first + step->after[each], ON_END, op);
            }
        }
    }
    id_map_free(&numbers);
}

static void note_program(TraceBuilder *builder, const TextWorkload *workload, TextShape shape,
                         const TextProgram *program) {
    if (notes_of(builder)) {
        builder->notes->passes = shape.passes;
    }
    note_total(builder, "passes", "%u", shape.passes);
    note_total(builder, "collectives run", "%" PRIu64 " by each rank", program->collectives);
    if (workload->has_allgathers) {
        note_total(builder, "allgathers' sizes", "%s",
                   shape.gathers_whole ? "the whole buffer" : "one rank's part");
    }
    if (program->lone_collectives > 0) {
        note_caveat(
            builder,
            "%" PRIu64 " of a pass's %" PRIu64
            " collectives send nothing, since its policy and trace_ranks leave each rank alone in them",
            program->lone_collectives / shape.passes,
            (program->lone_collectives + program->collectives) / shape.passes);
    }
}

void add_text_workload(TraceBuilder *builder, const TextWorkload *workload, TextShape shape) {
    if (!is_shape_sound(builder, workload, shape)) {
        return;
    }
    const Groups groups = groups_of(workload, shape);
    const TextProgram program = text_program(builder, workload, groups.sizes, shape.passes);
    if (is_building(builder) && fits(builder, workload, shape, program.step_count)) {
        add_ranks(builder, &program, &groups, shape);
    }
    note_program(builder, workload, shape, &program);
    free(program.steps);
}
