#include "host/report/diff/pairing.h"

#include <stdlib.h>
#include <string.h>

static void find_namesakes(Columns *namesakes, const Columns *keys, const Columns *others) {
    namesakes->count = keys->count;
    for (size_t i = 0; i < keys->count; i++) {
        namesakes->at[i] = NULL;
        for (size_t j = 0; j < others->count; j++) {
            if (strcmp(keys->at[i]->name, others->at[j]->name) == 0) {
                namesakes->at[i] = others->at[j];
            }
        }
    }
}

// `shared` has an entry for each key, which is NULL if the other side lacks that key.
static bool has_unshared_value(const Columns *keys, const Columns *shared, size_t row) {
    bool found = false;
    for (size_t i = 0; i < keys->count; i++) {
        found |= !shared->at[i] && *cell_text(keys->at[i], row);
    }
    return found;
}

static bool find_partners(Pairing *pairing, const Columns keys[SIDES], Dictionary *known) {
    Columns in_second, in_first;
    find_namesakes(&in_second, &keys[FIRST], &keys[SECOND]);
    find_namesakes(&in_first, &keys[SECOND], &keys[FIRST]);
    // A group is known by the ids that its values have on the first side.
    uint32_t ids[MAX_SHEET_COLUMNS];
    size_t bytes = keys[FIRST].count * sizeof *ids;
    for (uint32_t group = 0; group < pairing->groups[FIRST].count; group++) {
        for (size_t i = 0; i < keys[FIRST].count; i++) {
            ids[i] = cell_id(keys[FIRST].at[i], groups_first_row(&pairing->groups[FIRST], group));
        }
        if (dictionary_add(known, ids, bytes) != group) {
            return false;
        }
        pairing->partners[FIRST][group] = NO_ID;
    }
    for (uint32_t group = 0; group < pairing->groups[SECOND].count; group++) {
        size_t row = groups_first_row(&pairing->groups[SECOND], group);
        for (size_t i = 0; i < keys[FIRST].count; i++) {
            const char *text = cell_text(in_second.at[i], row);
            ids[i] = dictionary_find(&keys[FIRST].at[i]->values, text, strlen(text));
        }
        uint32_t partner = has_unshared_value(&keys[SECOND], &in_first, row)
                               ? NO_ID
                               : dictionary_find(known, ids, bytes);
        pairing->partners[SECOND][group] = partner;
        if (partner != NO_ID) {
            pairing->partners[FIRST][partner] = group;
        }
    }
    return true;
}

bool pairing_make(Pairing *pairing, const Columns keys[SIDES], const Rows rows[SIDES]) {
    *pairing = (Pairing){0};
    for (int side = 0; side < SIDES; side++) {
        pairing->partners[side] = calloc(rows[side].count + 1, sizeof(uint32_t));
        if (!pairing->partners[side] ||
            !groups_make(&pairing->groups[side], &keys[side], rows[side])) {
            return false;
        }
    }
    Dictionary known = {0};
    bool found = find_partners(pairing, keys, &known);
    dictionary_free(&known);
    return found;
}

void pairing_free(Pairing *pairing) {
    for (int side = 0; side < SIDES; side++) {
        groups_free(&pairing->groups[side]);
        free(pairing->partners[side]);
    }
    *pairing = (Pairing){0};
}
