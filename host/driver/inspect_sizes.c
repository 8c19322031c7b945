#include "host/driver/inspect_sizes.h"

#include "core/error.h"
#include "host/driver/driver.h"
#include "host/engine/compile.h"
#include "host/formats/number.h"
#include "workloads/datacenter/datacenter.h"

#include <inttypes.h>

AnaxStatus inspect_flow_sizes(const AnaxSweep *sweep, FILE *stream, AnaxError *error) {
    Point point;
    const AnaxStatus status = driven_point(sweep, 0, &point, error);
    if (status != ANAX_OK) {
        return status;
    }
    if (point.traffic != TRAFFIC_DATACENTER) {
        return FAIL(error, ANAX_BAD_INPUT, "flow sizes are for traffic=datacenter");
    }
    const Job job = job_of(&point, 0);
    const datacenter_Settings *settings = JOB_SETTINGS(&job, datacenter);
    fprintf(stream,
            "format               distribution of flow sizes\nrows                 %u\n"
            "mean                 %s bytes, with flow_unit=%" PRId64 " and flow_interpolation=%s\n",
            settings->size_rows,
            number_format_figure(mean_flow_bytes(settings), 3, (char[NUMBER_BYTES]){0}),
            point.first_job.flow_unit,
            settings->interpolation == INTERPOLATION_LINEAR ? "linear" : "steps");
    return ANAX_OK;
}
