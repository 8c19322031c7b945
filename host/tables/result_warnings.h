// The warnings that only an outcome shows.
#ifndef ANAX_HOST_TABLES_RESULT_WARNINGS_H
#define ANAX_HOST_TABLES_RESULT_WARNINGS_H

#include "host/config/warnings.h"
#include "host/engine/outcome.h"

void add_result_warnings(Warnings *warnings, const Outcome *outcome);

void herald_tell_of_result(Herald *herald, const Point *point, const Outcome *outcome);

#endif
