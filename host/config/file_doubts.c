// Warnings about files that may not mean what was read from them.
#include "host/config/file_values.h"
#include "host/config/rereading.h"
#include "host/config/trace_shapes.h"
#include "host/config/warnings.h"

static void warn_in_job(Warnings *warnings, unsigned job, size_t key, const char *doubt) {
    if (doubt) {
        warn_of(warnings, key_in_job(key, job), "%s", doubt);
    }
}

// A net that needs an input_shape has been read only with one.
static const char *doubt_of_net(const JobKeys *keys) {
    const char *doubt = file_doubt(keys->model);
    return doubt || !keys->input_shape ? doubt : net_for(keys)->doubt;
}

static void warn_of_caveats(Warnings *warnings, unsigned job) {
    const TraceNotes *notes = shaped_trace(warnings->point, job_keys(warnings->point, job))->notes;
    for (uint32_t each = 0; notes && each < notes->caveat_count; each++) {
        Warning *next = &warnings->at[warnings->count];
        warn_in_job(warnings, job, JOB_KEY(trace), notes->caveats[each]);
        if (next < &warnings->at[warnings->count]) { // They share a format, but not a cause.
            next->kind = hash_append(next->kind, (uint64_t)text_hash(notes->caveats[each]));
        }
    }
}

// A key that gives the file's unit settles the doubt, even flow_unit=1.
void warn_of_doubtful_files(Warnings *warnings, const Scope *scope) {
    for (unsigned job = 0; job < job_count(warnings->point); job++) {
        const JobKeys *keys = job_keys(warnings->point, job);
        if (keys->trace_time_unit == KEYS[JOB_KEY(trace_time_unit)].default_value) {
            warn_in_job(warnings, job, JOB_KEY(trace), file_doubt(keys->trace));
        }
        if (!scope->settings[key_in_job(JOB_KEY(flow_unit), job)]) {
            warn_in_job(warnings, job, JOB_KEY(flow_sizes), file_doubt(keys->flow_sizes));
        }
        warn_of_caveats(warnings, job);
        warn_in_job(warnings, job, JOB_KEY(model), doubt_of_net(keys));
    }
}
