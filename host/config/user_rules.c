// The rules for a point's own modules.
#include "host/config/user_modules.h"
#include "host/config/violation.h"
#include "host/formats/number.h"
#include "kernels/router/step.h"

#include <string.h>

static size_t key_naming(const Point *point, int64_t file) {
    size_t key = 0;
    while (key + 1 < FIXED_KEY_COUNT &&
           !(key_takes_modules(key) && point_setting(point, key) == file)) {
        key++;
    }
    return key;
}

static bool topology_is_declared(const Point *point, UserKind kind, Violation *violation) {
    const ModuleFile *module = user_module_of(point, kind);
    char words[300];
    Text text = text_in(words, sizeof words);
    bool is_declared = !module || module->topology_count == 0;
    for (size_t each = 0; module && each < module->topology_count; each++) {
        const char *word = module->topologies[each].word;
        text_add(&text, "%s%s", list_separator(each, module->topology_count), word);
        is_declared |=
            strcmp(word, TOPOLOGY_CHOICES.names[point->topology]) == 0 && !has_failures(point);
    }
    if (is_declared) {
        return true;
    }
    const size_t key = key_naming(point, user_file_of(point, kind));
    return broken(
        violation,
        has_failures(point) ? BLAME(key, KEY(topology), KEY(failed_links), KEY(failed_routers))
                            : BLAME(key, KEY(topology)),
        "by its ANAX_TOPOLOGIES, this module is only for topology %s, without failures", words);
}

static bool value_holds(const Point *point, size_t key, Violation *violation) {
    const ModuleKey *declared = user_key_in(point, key);
    const int64_t value = point_value(point, key);
    char least[NUMBER_BYTES], most[NUMBER_BYTES];
    return !declared ||
           (value >= declared->least && value <= declared->most &&
            (!declared->is_whole || value % DECIMAL_ONE == 0)) ||
           broken(violation, BLAME(key), "%s must be %sfrom %s to %s", declared->name,
                  declared->is_whole ? "a whole number " : "",
                  number_format(declared->least, DECIMAL_PLACES, least),
                  number_format(declared->most, DECIMAL_PLACES, most));
}

static bool routing_fits(const Point *point, const ModuleFile *module, Violation *violation) {
    if (module->needs_cut_through && point->flow_control == FLOW_CONTROL_WORMHOLE) {
        return broken(violation, BLAME(KEY(flow_control), KEY(routing)),
                      "this routing declares ANAX_NEEDS_CUT_THROUGH; use flow_control=vct");
    }
    if (point->vc_choice == VC_CHOICE_FLEX) {
        return broken(violation, BLAME(KEY(vc_choice), KEY(routing)),
                      "FlexVC must know how a routing's VCs ascend, which a file does not tell; "
                      "use vc_choice=any");
    }
    const bool changes_bits = module->packet_bits != 0 && (module->hooks >> HOOK_LEAVING & 1);
    return !(changes_bits && point->congestion == CONGESTION_DCQCN) ||
           broken(violation, BLAME(KEY(congestion), KEY(routing)),
                  "DCQCN plans a packet's hop again after it has left, so the routing cannot have "
                  "both on_leaving and packet bits; keep what changes in the hop's flags");
}

static bool pattern_fits(const Point *point, const ModuleFile *module, Violation *violation) {
    const int64_t file = user_file_of(point, USER_PATTERN);
    for (size_t place = USER_PATTERN; place < USER_FILE_KEYS; place++) {
        if (point->user_files[place] != 0 && point->user_files[place] != file) {
            return broken(
                violation,
                BLAME(key_naming(point, file), key_naming(point, point->user_files[place])),
                "the jobs and phases of a point can have only one pattern from a file");
        }
    }
    return module->state_bytes[STATE_OF_NODE] == 0 || point->source_queue == SOURCE_QUEUE_BOUNDED ||
           broken(violation, BLAME(KEY(source_queue), key_naming(point, file)),
                  "an unbounded queue asks for each destination twice, so the pattern cannot have "
                  "ANAX_NODE_STATE; give source_queue=bounded");
}

bool user_modules_hold(const Point *point, Violation *violation) {
    bool holds = true;
    for (UserKind kind = 0; holds && kind < USER_KINDS; kind++) {
        holds = topology_is_declared(point, kind, violation);
    }
    for (size_t key = FIXED_KEY_COUNT; holds && key < KEY_COUNT; key++) {
        holds = value_holds(point, key, violation);
    }
    const ModuleFile *routing = user_module_of(point, USER_ROUTING);
    const ModuleFile *pattern = user_module_of(point, USER_PATTERN);
    return holds && (!routing || routing_fits(point, routing, violation)) &&
           (!pattern || pattern_fits(point, pattern, violation));
}
