// Compares two routings under adversarial traffic, through the C API.
#include <anax/anax.h>

static bool print_row(void *context, const AnaxRow *row) {
    (void)context;
    printf("%-8s offered %s, accepted %.3f (%s)\n", anax_row_text(row, "routing"),
           anax_row_text(row, "load"), anax_row_number(row, "accepted_load"),
           anax_row_text(row, "status"));
    return !anax_row_failed(row);
}

int main(void) {
    AnaxError error;
    AnaxExperiment *experiment = NULL;
    AnaxSweep *sweep = NULL;
    AnaxRunner *runner = NULL;

    bool ok = anax_experiment_create(&experiment, &error) == ANAX_OK &&
              anax_experiment_set(experiment, "traffic", "adv_global", &error) == ANAX_OK &&
              anax_experiment_set(experiment, "routing", "min,valiant", &error) == ANAX_OK &&
              anax_experiment_set(experiment, "load", "0.1:0.3:0.1", &error) == ANAX_OK &&
              anax_sweep_plan(experiment, &sweep, &error) == ANAX_OK &&
              anax_runner_create(&runner, &error) == ANAX_OK;
    if (ok) {
        anax_runner_on_row(runner, print_row, NULL);
        ok = anax_runner_run(runner, sweep, &error) == ANAX_OK;
    }
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
    }

    anax_runner_free(runner);
    anax_sweep_free(sweep);
    anax_experiment_free(experiment);
    return ok ? 0 : 1;
}
