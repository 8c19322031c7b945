// Warnings about settings without effect. A key at its default gets none, so a table of results
// read back as points, which sets every key, gets no more than its first run did.
#include "host/config/idle_keys.h"

#include "host/config/buffers.h"
#include "host/config/dimensions.h"
#include "host/config/packages.h"
#include "host/config/rules.h"
#include "host/config/units.h"
#include "host/config/warnings.h"

#include <inttypes.h>

static bool is_default(const Point *point, size_t key) {
    const int64_t usual = key_default(key, point);
    const LinkScale scale = {point->phit_bytes, cycle_gbps(point)};
    return point_value(point, key) ==
           (has_unit(key, usual) ? amount_convert(key, usual - WITH_UNIT, scale) : usual);
}

bool only_routing_may_draw(const Point *point) {
    bool draws = point->congestion != CONGESTION_UNCONTROLLED;
    for (unsigned job = 0; job < job_count(point); job++) {
        draws |=
            !draws_nothing(job_traffic(point, job)) || is_drawn(job_keys(point, job)->placement);
    }
    return !draws;
}

static bool needs_deadlock_allowed(Point point) {
    point.allow_deadlock = false;
    return !rules_hold(&point, &(Violation){0});
}

// The latency of links that exist counts in the verdict, and any in a congestion control's
// defaults.
static void add_idle_links(IdleKeys *idle, const Point *point, uint32_t link_class) {
    const Graph graph = outline_of(point);
    const bool is_local = link_class == LOCAL_LINKS, is_idle = !uses_links(&graph, link_class);
    const char *reason = is_local ? "no path in this network has a local link"
                                  : "no path in this network has a global link";
    note_idle(idle,
              graph.classes[link_class].path_links == 0 &&
                  point->congestion == CONGESTION_UNCONTROLLED,
              is_local ? KEY(local_latency) : KEY(global_latency), reason);
    note_idle(idle, is_idle, is_local ? KEY(local_buffer) : KEY(global_buffer), reason);
    note_idle(idle, is_idle, is_local ? KEY(local_vcs) : KEY(global_vcs), reason);
    note_idle(idle, is_idle, is_local ? KEY(local_gbps) : KEY(global_gbps), reason);
}

static void add_idle_tuning(IdleKeys *idle, const Point *point) {
    const AnaxPackage *shipped = shipped_package(point->tuner);
    const bool is_passive = shipped && shipped->parameters == 0;
    note_idle(idle, shipped, KEY(tuner_setting), "this package does not read it");
    note_idle(idle, is_passive, KEY(tuner_epoch), "this package gives no orders");
    note_idle(idle, is_passive, KEY(tuner_delay), "this package gives no orders");
}

static void find_idle_keys(IdleKeys *idle, const Point *point) {
    add_idle_links(idle, point, LOCAL_LINKS);
    add_idle_links(idle, point, GLOBAL_LINKS);
    add_idle_tuning(idle, point);
    note_idle(
        idle,
        (point->failed_links == 0 || is_list(KEY(failed_links), point->failed_links)) &&
            (point->failed_routers == 0 || is_list(KEY(failed_routers), point->failed_routers)),
        KEY(failure_seed), "the failures are listed");
    note_idle(idle, point->allow_deadlock && !needs_deadlock_allowed(*point), KEY(allow_deadlock),
              "these VCs and this routing cannot deadlock");
    note_idle(idle, point->hotspot_end > last_cycle(point), KEY(hotspot_end),
              "the run ends before then");
    for (unsigned job = 0; job < job_count(point); job++) {
        note_idle(idle,
                  sorts_ranks(job_traffic(point, job)) &&
                      rank_count(point, job) == node_count(point),
                  key_in_job(JOB_KEY(placement), job),
                  "this traffic takes its nodes in order, and has them all");
    }
    add_idle_keys_of_modules(idle, point);
    add_idle_keys_of_workloads(idle, point);
}

// The default is the routing's need. Returns whether packets use more than one VC of the class.
static bool check_vcs(Warnings *warnings, const IdleKeys *idle, size_t key) {
    const Point *point = warnings->point;
    const int64_t given = point_value(point, key), needed = own_default(key, point);
    const bool takes_any =
        routing_has(point->routing, USES_ESCAPE) || point->vc_choice != VC_CHOICE_FIXED;
    if (given > needed && !is_default(point, key) && !takes_any && !idle->reasons[key]) {
        warn_of(
            warnings, key,
            "this routing uses only %" PRId64
            ", and the rest stay empty; give vc_choice=any, or leave it out and for more room raise %s",
            needed, KEYS[key == KEY(local_vcs) ? KEY(local_buffer) : KEY(global_buffer)].name);
    }
    return !idle->reasons[key] &&
           (routing_has(point->routing, USES_ESCAPE) || (given > 1 && (takes_any || needed > 1)));
}

// A congestion control has further VCs of its own.
static void check_router(Warnings *warnings, IdleKeys *idle) {
    const Point *point = warnings->point;
    const bool has_local = check_vcs(warnings, idle, KEY(local_vcs));
    const bool has_global = check_vcs(warnings, idle, KEY(global_vcs));
    note_idle(idle,
              !has_local && !has_global && point->congestion == CONGESTION_UNCONTROLLED &&
                  priority_levels(point) == 1,
              KEY(input_speedup), "each input uses one VC");
    const bool has_spare_vcs =
        (!idle->reasons[KEY(local_vcs)] && point->local_vcs > routed_vcs(point, LOCAL_LINKS)) ||
        (!idle->reasons[KEY(global_vcs)] && point->global_vcs > routed_vcs(point, GLOBAL_LINKS));
    note_idle(
        idle, !has_spare_vcs && (point->vc_choice == VC_CHOICE_ANY || !(has_local || has_global)),
        KEY(vc_choice), "each of the routing's classes has one VC; raise local_vcs or global_vcs");
    note_idle(idle, routing_has(point->routing, USES_ESCAPE), KEY(vc_choice),
              "this routing takes any VC by itself");
    note_idle(idle, point->internal_speedup == DECIMAL_ONE && !has_slow_links(point),
              KEY(output_buffer),
              "the crossbar is no faster than the links; give internal_speedup");
    note_idle(idle, priority_levels(point) == 1, KEY(priority_service),
              "every job has the same priority");
    for (unsigned job = 0; job < job_count(point) && priority_levels(point) == 1; job++) {
        note_idle(idle, true, key_in_job(JOB_KEY(priority), job),
                  "every job has the same priority");
        note_idle(idle, true, key_in_job(JOB_KEY(priority_weight), job),
                  "every job has the same priority");
    }
}

static void check_package(Warnings *warnings, const IdleKeys *idle) {
    static const size_t KEY_OF[] = {[ANAX_MISROUTE_THRESHOLD] = KEY(misroute_threshold),
                                    [ANAX_MISROUTE_FLOOR] = KEY(misroute_floor),
                                    [ANAX_UGAL_THRESHOLD] = KEY(ugal_threshold),
                                    [ANAX_CONTENTION_THRESHOLD] = KEY(contention_threshold)};
    const Point *point = warnings->point;
    const AnaxPackage *package = package_named(point->tuner, &(const char *){NULL});
    char names[WARNING_BYTES];
    Text ignored = text_in(names, sizeof names);
    for (size_t each = 0; package && each < sizeof KEY_OF / sizeof *KEY_OF; each++) {
        const size_t key = KEY_OF[each];
        if ((package->parameters >> each & 1) && (!key_applies(key, point) || idle->reasons[key])) {
            text_add(&ignored, "%s%s", ignored.length ? " and " : "", KEYS[key].name);
        }
    }
    if (ignored.length) {
        warn_of(
            warnings, KEY(tuner),
            "this routing ignores its orders for %s; choose one that reads them, as `anax keys` lists",
            names);
    }
    if (point->tuner_epoch >= last_cycle(point)) {
        warn_of(warnings, KEY(tuner_epoch),
                "the run ends before any order can act; shorten it, or lengthen the run");
    }
}

void warn_of_idle_keys(Warnings *warnings) {
    const Point *point = warnings->point;
    IdleKeys idle = {0};
    find_idle_keys(&idle, point);
    check_router(warnings, &idle);
    for (size_t key = 0; key < KEY_COUNT; key++) {
        if (idle.reasons[key] && !is_default(point, key)) {
            warn_of(warnings, key, "has no effect, as %s; leave it out for such points",
                    idle.reasons[key]);
        }
    }
    if (point->tuner != 0) {
        check_package(warnings, &idle);
    }
}

// Only a table of points can give these keys to a sweep in which nothing has a unit.
void warn_of_idle_scale(Warnings *warnings, const Scope *scope) {
    const Point *point = warnings->point;
    for (size_t key = KEY(phit_bytes); key <= KEY(link_gbps); key++) {
        const Setting *setting = scope->settings[key];
        const int64_t given = setting ? value_list_at(&setting->values, 0) : 0;
        if (setting && (setting->values.count > 1 || given != KEYS[key].default_value)) {
            Point scaled = *point;
            scaled.has_units = true;
            point_set_value(&scaled, key, given);
            warnings->point = &scaled;
            warn_of(
                warnings, key,
                "has no effect, as every time is in cycles and every size in phits; drop its column, or give units, as in 500ns");
            warnings->point = point;
        }
    }
}
