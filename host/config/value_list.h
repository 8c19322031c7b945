// The values that one key takes in a sweep. Ranges stay folded, however long they are.
#ifndef ANAX_HOST_CONFIG_VALUE_LIST_H
#define ANAX_HOST_CONFIG_VALUE_LIST_H

#include "anax/status.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MAX_SWEEP_POINTS = 10000000
};

// A single value is a range of one.
typedef struct {
    int64_t first, step;
    size_t position, count; // The position is that of `first` in the whole list.
} ValueRange;

typedef struct {
    ValueRange *ranges;
    size_t range_count, count;
} ValueList;

bool value_list_append(ValueList *list, int64_t first, int64_t step, size_t count);
void value_list_free(ValueList *list);

int64_t value_list_at(const ValueList *list, size_t position);
bool value_lists_equal(const ValueList *left, const ValueList *right);

// ANAX_BAD_INPUT, with the value in *repeated, if one occurs twice.
AnaxStatus value_list_check_distinct(const ValueList *list, int64_t *repeated);

#endif
