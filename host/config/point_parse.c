#include "host/config/point.h"

#include "core/error.h"
#include "host/config/experiment.h"
#include "host/config/sweep.h"

#include <stdlib.h>
#include <string.h>

#define SPACES " \t\n"

// What has no = continues the value before it, as in a file's name with a space.
static char *end_of_setting(char *start) {
    char *end = start + strcspn(start, SPACES);
    for (char *next;
         *(next = end + strspn(end, SPACES)) && next[strcspn(next, SPACES "=")] != '=';) {
        end = next + strcspn(next, SPACES);
    }
    return end;
}

// A later word replaces an earlier one, so that a case can be written as a base and its changes.
static AnaxStatus assign_words(AnaxExperiment *experiment, const char *settings, AnaxError *error) {
    char *copy = strdup(settings);
    AnaxStatus status = copy ? ANAX_OK : FAIL(error, ANAX_NO_MEMORY, "out of memory");
    for (char *word = copy; status == ANAX_OK && *(word += strspn(word, SPACES));) {
        char *end = end_of_setting(word), *next = end + (*end != '\0');
        *end = '\0';
        status = experiment_assign(experiment, "settings", word, error);
        word = next;
    }
    free(copy);
    return status;
}

AnaxStatus point_parse(const char *settings, Point *point, AnaxError *error) {
    AnaxExperiment *experiment = NULL;
    AnaxSweep *sweep = NULL;
    AnaxStatus status = anax_experiment_create(&experiment, error);
    if (status == ANAX_OK) {
        status = assign_words(experiment, settings, error);
    }
    if (status == ANAX_OK) {
        status = anax_sweep_plan(experiment, &sweep, error);
    }
    if (status == ANAX_OK && sweep->point_count != 1) {
        status = FAIL(error, ANAX_BAD_INPUT, "the settings give %zu points, not one",
                      sweep->point_count);
    }
    if (status == ANAX_OK) {
        sweep_point(sweep, 0, point);
    }
    anax_sweep_free(sweep);
    anax_experiment_free(experiment);
    return status;
}
