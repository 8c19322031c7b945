// Drives a network of one's own, in which every message takes DELAY cycles, with a workload of
// Anax. Give it keys, such as traffic=trace trace=FILE; without any it runs a ring allreduce.
#include <anax/workload.h>

#include <inttypes.h>
#include <stdlib.h>

enum {
    DELAY = 100
};

typedef struct Flight {
    struct Flight *next;
    uint64_t id, lands_at;
} Flight;

static bool drive(AnaxWorkload *workload, AnaxError *error) {
    Flight *first = NULL, *last = NULL;
    uint64_t messages = 0;
    bool ok = true;
    while (ok) {
        const uint64_t now = anax_workload_cycle(workload);
        AnaxMessage message;
        if (anax_workload_poll(workload, &message)) {
            Flight *flight = malloc(sizeof *flight);
            if (!flight) {
                abort();
            }
            *flight = (Flight){NULL, message.id, now + DELAY};
            *(first ? &last->next : &first) = flight;
            last = flight;
            messages++;
        } else if (first && first->lands_at == now) {
            Flight *landed = first;
            first = landed->next;
            ok = anax_workload_deliver(workload, landed->id, error) == ANAX_OK;
            free(landed);
        } else if (anax_workload_finished(workload)) {
            break;
        } else {
            const uint64_t cycles = first ? 1 : anax_workload_next_event(workload) - now;
            ok = anax_workload_tick(workload, cycles, error) == ANAX_OK;
        }
    }
    printf("%" PRIu64 " messages in %" PRIu64 " cycles\n", messages, anax_workload_cycle(workload));
    for (Flight *next; first; first = next) {
        next = first->next;
        free(first);
    }
    return ok;
}

int main(int argc, char **argv) {
    AnaxError error;
    AnaxExperiment *experiment = NULL;
    AnaxSweep *sweep = NULL;
    AnaxWorkload *workload = NULL;

    bool ok =
        anax_experiment_create(&experiment, &error) == ANAX_OK &&
        (argc > 1 || anax_experiment_set(experiment, "traffic", "allreduce", &error) == ANAX_OK);
    for (int word = 1; ok && word < argc; word++) {
        ok = anax_experiment_read_argument(experiment, argv[word], &error) == ANAX_OK;
    }
    ok = ok && anax_sweep_plan(experiment, &sweep, &error) == ANAX_OK &&
         anax_workload_open(sweep, 0, &workload, &error) == ANAX_OK && drive(workload, &error);
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
    }

    anax_workload_free(workload);
    anax_sweep_free(sweep);
    anax_experiment_free(experiment);
    return ok ? 0 : 1;
}
