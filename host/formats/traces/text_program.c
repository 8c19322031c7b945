// Each policy goes through the rows as ASTRA-sim 1 does.
#include "host/formats/traces/text_program.h"

#include <stdlib.h>

// Computing that follows computing makes one wait, up to this length.
#define LONGEST_WAIT (UINT64_C(1) << 62)

typedef struct {
    TraceBuilder *builder;
    const TextWorkload *workload;
    const uint32_t *group_sizes;
    TextProgram program;
    uint32_t last;     // The step that the rank is at,
    uint64_t unspent;  // and what it computes after that.
    uint32_t *updates; // For each row, the step that ends its last weight collective.
    uint64_t parts_run;
} Walk;

static uint32_t add_step(Walk *walk, TextStep step) {
    TextProgram *program = &walk->program;
    if (!trace_grow(walk->builder, &program->steps, program->step_count, sizeof step)) {
        return NO_STEP;
    }
    program->steps[program->step_count] = step;
    return program->step_count++;
}

static uint32_t add_delay(Walk *walk, uint32_t after, uint32_t also_after, uint64_t picoseconds) {
    return add_step(walk, (TextStep){.picoseconds = picoseconds, .after = {after, also_after}});
}

static void catch_up(Walk *walk) {
    if (walk->unspent > 0) {
        walk->last = add_delay(walk, walk->last, NO_STEP, walk->unspent);
        walk->unspent = 0;
    }
}

static void spend(Walk *walk, uint64_t picoseconds) {
    if (walk->unspent > LONGEST_WAIT) {
        catch_up(walk);
    }
    walk->unspent += picoseconds;
    if (++walk->parts_run > MAX_TEXT_OPS / 4) {
        refuse_trace(walk->builder, "its passes run more than %d parts of rows; lower trace_passes",
                     MAX_TEXT_OPS / 4);
    }
}

static void compute(Walk *walk, const TextRow *row, PartName part) {
    spend(walk, row->parts[part].picoseconds);
}

// NO_STEP if it sends nothing. Such a collective has no update delay either.
static uint32_t start_collective(Walk *walk, const TextRow *row, PartName name) {
    const RowPart *part = &row->parts[name];
    if (part->collective == NO_COLLECTIVE) {
        return NO_STEP;
    }
    if (walk->group_sizes[part->among] < 2) {
        walk->program.lone_collectives++;
        return NO_STEP;
    }
    catch_up(walk);
    walk->program.collectives++;
    walk->program.uses_group[part->among][name == PART_WEIGHT] = true;
    return add_step(walk, (TextStep){.part = part,
                                     .after = {walk->last, NO_STEP},
                                     .line = row->line,
                                     .is_of_weights = name == PART_WEIGHT});
}

static void communicate(Walk *walk, const TextRow *row, PartName part) {
    const uint32_t step = start_collective(walk, row, part);
    if (step != NO_STEP) {
        walk->last = step;
        walk->unspent = row->update_picoseconds;
    }
}

// Returns what to await.
static uint32_t issue(Walk *walk, const TextRow *row, PartName part) {
    const uint32_t step = start_collective(walk, row, part);
    return step == NO_STEP || row->update_picoseconds == 0
               ? step
               : add_delay(walk, step, NO_STEP, row->update_picoseconds);
}

static void await(Walk *walk, uint32_t *step) {
    if (*step != NO_STEP) {
        catch_up(walk);
        walk->last = add_delay(walk, *step, walk->last, 0);
        *step = NO_STEP;
    }
}

static void run_forward(Walk *walk, uint32_t first, uint32_t end) {
    for (uint32_t number = first; number < end && is_building(walk->builder); number++) {
        await(walk, &walk->updates[number]);
        compute(walk, &walk->workload->rows[number], PART_FORWARD);
        communicate(walk, &walk->workload->rows[number], PART_FORWARD);
    }
}

static void run_weight_gradient(Walk *walk, uint32_t number) {
    compute(walk, &walk->workload->rows[number], PART_WEIGHT);
    walk->updates[number] = issue(walk, &walk->workload->rows[number], PART_WEIGHT);
}

static void run_backward(Walk *walk) {
    const RowOrder order = walk->workload->order;
    for (uint32_t number = walk->workload->row_count; number-- > 0;) {
        const TextRow *row = &walk->workload->rows[number];
        run_forward(walk, number - row->rerun_rows, number);
        if (order == ORDER_DATA) {
            run_weight_gradient(walk, number);
            spend(walk, number > 0 ? row->parts[PART_INPUT].picoseconds : 0);
            continue;
        }
        compute(walk, row, PART_INPUT);
        uint32_t input =
            order == ORDER_HYBRID && number > 0 ? issue(walk, row, PART_INPUT) : NO_STEP;
        if (order == ORDER_TRANSFORMER) {
            communicate(walk, row, PART_INPUT);
        }
        run_weight_gradient(walk, number);
        await(walk, &input);
    }
}

// The embedding's exchanges, in row 0, overlap the bottom layers both ways.
static void run_dlrm(Walk *walk) {
    const TextRow *rows = walk->workload->rows;
    const uint32_t count = walk->workload->row_count, bottom = walk->workload->last_bottom_row;
    uint32_t exchange = NO_STEP;
    for (uint32_t number = 0; number < count; number++) {
        await(walk, &walk->updates[number]);
        compute(walk, &rows[number], PART_FORWARD);
        if (number == 0 && rows->parts[PART_FORWARD].collective == COLLECTIVE_ALLTOALL) {
            exchange = issue(walk, rows, PART_FORWARD);
        }
        if (number == bottom) {
            await(walk, &exchange);
        }
    }
    for (uint32_t number = count; number-- > 0;) {
        run_weight_gradient(walk, number);
        spend(walk, number > 0 ? rows[number].parts[PART_INPUT].picoseconds : 0);
        if (number == bottom + 1) {
            exchange = issue(walk, rows, PART_INPUT);
        }
    }
    if (walk->workload->order == ORDER_DLRM) {
        await(walk, &exchange);
    }
}

static void run_pass(Walk *walk) {
    const TextWorkload *workload = walk->workload;
    if (workload->order == ORDER_MICRO) {
        issue(walk, workload->rows, PART_WEIGHT);
    } else if (workload->order >= ORDER_DLRM) {
        run_dlrm(walk);
    } else {
        run_forward(walk, 0, workload->row_count);
        if (workload->order != ORDER_INFERENCE) {
            run_backward(walk);
        }
    }
}

TextProgram text_program(TraceBuilder *builder, const TextWorkload *workload,
                         const uint32_t group_sizes[GROUPINGS], uint32_t passes) {
    Walk walk = {builder, workload, group_sizes, .last = NO_STEP,
                 .updates = malloc(workload->row_count * sizeof *walk.updates)};
    if (!walk.updates) {
        trace_out_of_memory(builder);
        return walk.program;
    }
    for (uint32_t row = 0; row < workload->row_count; row++) {
        walk.updates[row] = NO_STEP;
    }
    for (uint32_t pass = 0; pass < passes && is_building(builder); pass++) {
        run_pass(&walk);
    }
    catch_up(&walk);
    if (walk.program.step_count == 0) {
        add_delay(&walk, NO_STEP, NO_STEP, 0);
    }
    free(walk.updates);
    return walk.program;
}
