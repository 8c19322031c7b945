// Limits that shape a point's results without failing it, and settings that do nothing. Warnings
// are worked out from the keys and the outcome whenever they are wanted, and never stored.
#ifndef ANAX_HOST_CONFIG_WARNINGS_H
#define ANAX_HOST_CONFIG_WARNINGS_H

#include "anax/anax.h"
#include "host/config/scope.h"
#include "host/formats/traces/id_map.h"

enum {
    MAX_WARNINGS = 16,
    WARNING_BYTES = 400
};

typedef struct {
    uint64_t kind; // Equal for warnings that differ only in their numbers.
    char text[WARNING_BYTES];
} Warning;

typedef struct {
    const Point *point;
    size_t count;
    Warning at[MAX_WARNINGS];
} Warnings;

// The text is the key's assignment, a colon and these words, which end with a remedy. A key that
// does not apply to the point gets no warning.
__attribute__((format(printf, 3, 4))) void warn_of(Warnings *warnings, size_t key,
                                                   const char *format, ...);

// Lists those that are known before a run. The scope is that of the point's series.
void list_key_warnings(Warnings *warnings, const AnaxSweep *sweep, const Scope *scope,
                       const Point *point);

// The sources of warnings. Modules and workloads declare their own.
void warn_of_small_buffers(Warnings *warnings);
void warn_of_idle_keys(Warnings *warnings);
void warn_of_idle_scale(Warnings *warnings, const Scope *scope);
void warn_of_doubtful_files(Warnings *warnings, const Scope *scope);
void warn_for_modules(Warnings *warnings);
void warn_for_workloads(Warnings *warnings);

// A full link whose buffer is below its round trip sends one burst in each. This is the longest
// such trip, or 0. A measurement of N periods may count one burst too many or too few, an error of
// 1/N.
int64_t credit_period(const Point *point);
enum {
    LEAST_CREDIT_PERIODS = 10,
    USUAL_CREDIT_PERIODS = 20
};

// Gives a notice for the first warning of each kind.
typedef struct {
    AnaxNoticeCallback notice; // Optional.
    void *context;
    IdMap told;
} Herald;

void herald_tell(Herald *herald, const Warnings *warnings);
void herald_tell_of_keys(Herald *herald, const AnaxSweep *sweep);
void herald_free(Herald *herald);

#endif
