#include "host/config/warnings.h"

#include "core/arithmetic.h"
#include "core/error.h"
#include "host/config/key_text.h"
#include "host/config/sweep.h"

#include <stdarg.h>

void warn_of(Warnings *warnings, size_t key, const char *format, ...) {
    const Point *point = warnings->point;
    if (warnings->count == MAX_WARNINGS || !key_applies(key, point)) {
        return;
    }
    Warning *warning = &warnings->at[warnings->count++];
    const int64_t file = KEYS[key].type == TYPE_TEXT ? point_value(point, key) : 0;
    warning->kind = hash_append(hash_append((uintptr_t)format, key), (uint64_t)file);
    Text text = text_in(warning->text, sizeof warning->text);
    text_add(&text, "%s=", KEYS[key].name);
    text_add_excerpt(&text, key_value_text(key, point_value(point, key), (char[NUMBER_BYTES]){0}));
    text_add(&text, ": ");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text.data + text.length, text.size - text.length, format, arguments);
    va_end(arguments);
}

void list_key_warnings(Warnings *warnings, const AnaxSweep *sweep, const Scope *scope,
                       const Point *point) {
    warnings->point = point;
    warnings->count = 0;
    warn_of_small_buffers(warnings);
    warn_of_doubtful_files(warnings, scope);
    warn_for_modules(warnings);
    warn_for_workloads(warnings);
    warn_of_idle_keys(warnings);
    if (sweep->cycle_varies && adapter_of(point).ports != 0 && !scope->settings[KEY(node_gbps)]) {
        warn_of(
            warnings, KEY(node_gbps),
            "this sum of a node's ports sets the cycle, whose length differs within the sweep, and so do the units of loads and latencies; compare times in seconds, or give all points one node_gbps and phit_bytes");
    }
    if (!sweep->has_link_scale) {
        warn_of_idle_scale(warnings, scope);
    }
}

void herald_tell(Herald *herald, const Warnings *warnings) {
    for (size_t each = 0; herald->notice && each < warnings->count; each++) {
        const Warning *warning = &warnings->at[each];
        if (id_map_find(&herald->told, warning->kind) == NOT_MAPPED) {
            AnaxError notice;
            describe_error(&notice, "warning: %s", warning->text);
            herald->notice(herald->context, notice.message);
            id_map_add(&herald->told, warning->kind, 0); // Without memory, the notice is repeated.
        }
    }
}

void herald_tell_of_keys(Herald *herald, const AnaxSweep *sweep) {
    for (size_t index = 0; herald->notice && index < sweep->point_count; index++) {
        Point point;
        Warnings warnings;
        list_key_warnings(&warnings, sweep, &sweep_point(sweep, index, &point)->scope, &point);
        herald_tell(herald, &warnings);
    }
}

void herald_free(Herald *herald) {
    id_map_free(&herald->told);
}
