#include "host/config/warnings.h"

#include "core/arithmetic.h"
#include "core/error.h"
#include "host/config/dimensions.h"
#include "host/config/key_text.h"
#include "host/config/sweep.h"
#include "host/config/user_modules.h"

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
    text_add_excerpt(&text,
                     key_value_text(key, point_setting(point, key), (char[NUMBER_BYTES]){0}));
    text_add(&text, ": ");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text.data + text.length, text.size - text.length, format, arguments);
    va_end(arguments);
}

// Large phits make messages quick to simulate, and stretch whatever is left in cycles.
static void warn_of_stretched_latency(Warnings *warnings, const Scope *scope, size_t key,
                                      uint32_t link_class) {
    const double longest_microseconds = 10; // Two kilometres of fibre.
    const Point *point = warnings->point;
    const Graph graph = outline_of(point);
    const double microseconds = (double)point_value(point, key) * (double)point->phit_bytes * 8e6 /
                                (double)cycle_gbps(point);
    if (!scope->settings[key] && point_value(point, key) > 1 &&
        microseconds > longest_microseconds && uses_links(&graph, link_class) &&
        first_job_that(point, sends_messages) < MAX_JOBS) {
        warn_of(
            warnings, key,
            "this default counts in cycles, and with phits this large it is %.3g us; give it in ns",
            microseconds);
    }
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
    if (sweep->usual_speed_varies && !scope->settings[KEY(link_gbps)] &&
        point->topology != TOPOLOGY_GRAPH_FILE) {
        warn_of(
            warnings, KEY(link_gbps),
            "this default differs between the sweep's topologies, so their times do not compare; give all points one link_gbps");
    }
    warn_of_stretched_latency(warnings, scope, KEY(local_latency), LOCAL_LINKS);
    warn_of_stretched_latency(warnings, scope, KEY(global_latency), GLOBAL_LINKS);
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
