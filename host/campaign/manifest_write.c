#include "host/campaign/manifest.h"
#include "host/campaign/model_identity.h"
#include "host/config/grid.h"
#include "host/config/key_text.h"
#include "host/config/presets.h"
#include "host/config/sweep.h"
#include "host/config/units.h"
#include "host/formats/percent.h"

#include <string.h>

static void write_text(FILE *stream, const char *key, const char *text) {
    fprintf(stream, "%s = ", key);
    percent_encode(stream, text, "");
    fputc('\n', stream);
}

#define VALUE_TEXT(key, value) key_value_spelling(key, value, (char[NUMBER_BYTES]){0})

static void write_setting(FILE *stream, const Setting *setting) {
    const size_t key = setting->key;
    fprintf(stream, "%s = ", setting->name);
    for (size_t index = 0; index < setting->values.range_count; index++) {
        const ValueRange *range = &setting->values.ranges[index];
        fputs(index ? ", " : "", stream);
        percent_encode(stream, VALUE_TEXT(key, range->first), ",\"");
        if (range->count > 1) {
            const int64_t last =
                value_list_at(&setting->values, range->position + range->count - 1);
            fprintf(stream, ":%s:%s", VALUE_TEXT(key, last),
                    has_unit(key, last) ? amount_format(key, range->step, (char[NUMBER_BYTES]){0})
                                        : VALUE_TEXT(key, range->step));
        }
    }
    fputc('\n', stream);
}

// A list stays with its series, where its place decides the order of the points.
static bool is_common(const AnaxSweep *sweep, size_t key) {
    const Setting *first = sweep->series[0].scope.settings[key];
    for (size_t index = 1; index < sweep->series_count; index++) {
        const Setting *other = sweep->series[index].scope.settings[key];
        if (first != other &&
            !(first && other && value_lists_equal(&first->values, &other->values))) {
            return false;
        }
    }
    return !first || first->values.count == 1;
}

static bool some_topology_sets(const AnaxSweep *sweep, size_t key) {
    bool is_set = false;
    for (size_t index = 0; index < sweep->series_count; index++) {
        const Setting *named = sweep->series[index].scope.settings[KEY(topology)];
        for (size_t place = 0; named && place < named->values.count; place++) {
            const Point point = {.topology = value_list_at(&named->values, place)};
            is_set |= topology_value(&point, key, &(int64_t){0});
        }
    }
    return is_set;
}

static void write_experiment(FILE *stream, const AnaxSweep *sweep) {
    bool applies[KEY_COUNT] = {false}, has_presets = false;
    for (size_t index = 0; index < sweep->series_count; index++) {
        grid_count(&sweep->series[index].scope, applies);
        has_presets |= sweep->series[index].scope.settings[KEY(switch_preset)] != NULL;
    }
    bool common[KEY_COUNT];
    fputs("\n[common]\n", stream);
    for (size_t key = 0; key < KEY_COUNT; key++) {
        const Setting *setting = sweep->series[0].scope.settings[key];
        common[key] = is_common(sweep, key);
        if (common[key] && setting) {
            write_setting(stream, setting);
        } else if (common[key] && applies[key] && key == KEY(routing) && applies[KEY(up_routing)]) {
            fputs("# routing = min\n", stream); // Were it set, fat trees might follow it.
        } else if (common[key] && applies[key] && applies[KEY(graph)] && graph_may_set(key)) {
            fprintf(stream, "# %s = as graph has it\n", KEYS[key].name);
        } else if (common[key] && applies[key] && some_topology_sets(sweep, key)) {
            fprintf(stream, "# %s = as topology has it\n", KEYS[key].name);
        } else if (common[key] && applies[key] && has_presets && some_preset_sets(key)) {
            fprintf(stream, "# %s = as switch has it\n", KEYS[key].name);
        } else if (common[key] && applies[key] && KEYS[key].derived_default) {
            fprintf(stream, "# %s = %s\n", sweep_key_name(sweep, key), KEYS[key].default_formula);
        } else if (common[key] && applies[key]) {
            fprintf(stream, "%s = %s\n", KEYS[key].name, VALUE_TEXT(key, KEYS[key].default_value));
        }
    }
    for (const Series *series = sweep->series; series < sweep->series + sweep->series_count;
         series++) {
        fputs("\n[series]\n", stream);
        if (*series->name) {
            write_text(stream, "name", series->name);
        }
        for (size_t index = 0; index < series->scope.count; index++) {
            if (!common[series->scope.order[index]]) {
                write_setting(stream, series->scope.settings[series->scope.order[index]]);
            }
        }
    }
}

static void write_seconds(FILE *stream, double seconds) {
    fprintf(stream, "seconds = %s\n", number_format_figure(seconds, 3, (char[NUMBER_BYTES]){0}));
}

static void write_store(FILE *stream, const AnaxSweep *sweep, const Ledger *ledger) {
    double seconds = 0;
    const char *model = NULL;
    for (size_t index = 0; index < ledger->journal_count; index++) {
        const JournalReader *journal = &ledger->journals[index];
        seconds += journal->seconds;
        model = journal->record_count ? journal->facts[FACT_MODEL] : model;
    }
    fprintf(stream, "\n[store]\nformat = %d\nanax_version = %s\n", STORE_FORMAT, anax_version());
    write_text(stream, "model_version", model ? model : MODEL_VERSION);
    fprintf(stream, "points = %zu\nskip_invalid = %s\n", sweep->point_count,
            NO_YES_CHOICES.names[sweep->skips_invalid]);
    write_seconds(stream, seconds);
}

void manifest_write(FILE *stream, const AnaxSweep *sweep, const Ledger *ledger) {
    fputs("# Anax rewrites this file. To change the sweep, run the new one on this folder.\n",
          stream);
    write_store(stream, sweep, ledger);
    for (size_t role = 0; role < INPUT_ROLES; role++) {
        if (*sweep->inputs[role].path) {
            fprintf(stream, "\n[%s]\n", INPUT_SECTIONS[role]);
            write_text(stream, "path", sweep->inputs[role].path);
            write_text(stream, "sha256", sweep->inputs[role].sha256);
        }
    }
    write_experiment(stream, sweep);
    for (size_t index = 0; index < ledger->journal_count; index++) {
        const JournalReader *journal = &ledger->journals[index];
        fputs("\n[run]\n", stream);
        for (size_t fact = 0; fact < FACT_MODEL; fact++) {
            if (*journal->facts[fact]) {
                write_text(stream, JOURNAL_FACT_NAMES[fact], journal->facts[fact]);
            }
        }
        fprintf(stream, "finished = %zu\n", journal->record_count);
        write_seconds(stream, journal->seconds);
    }
}
