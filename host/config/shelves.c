#include "host/config/shelves.h"

#include <search.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct Lease {
    uint64_t number;
    size_t holders;
    Lease *older, *newer;
};

typedef struct ShelfItem {
    const void *key;
    size_t key_bytes;
    uint64_t last_lease; // The latest that had begun when the entry was last used.
    struct ShelfItem *next;
    max_align_t entry[];
} ShelfItem;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Lease *newest;
static _Atomic uint64_t leases_begun;
static Shelf *shelves; // Those that have been used. The list grows only at its head.

static int compare_items(const void *left_item, const void *right_item) {
    const ShelfItem *left = left_item, *right = right_item;
    return memcmp(left->key, right->key, left->key_bytes);
}

static void *use_entry(Shelf *shelf, const void *key) {
    ShelfItem **found =
        tfind(&(ShelfItem){.key = key, .key_bytes = shelf->key_bytes}, &shelf->tree, compare_items);
    if (!found) {
        return NULL;
    }
    (*found)->last_lease = leases_begun;
    return (*found)->entry;
}

void *shelf_find(Shelf *shelf, const void *key) {
    pthread_mutex_lock(&shelf->lock);
    void *entry = use_entry(shelf, key);
    pthread_mutex_unlock(&shelf->lock);
    return entry;
}

static void list_shelf(Shelf *shelf) {
    pthread_mutex_lock(&lock);
    shelf->next = shelves;
    shelves = shelf;
    pthread_mutex_unlock(&lock);
    shelf->is_listed = true;
}

static void *add_entry(Shelf *shelf, const void *key, size_t entry_bytes, EntryMaker *make,
                       const void *context) {
    ShelfItem *item = calloc(1, sizeof *item + entry_bytes);
    if (!item) {
        return NULL;
    }
    item->key = memcpy(item->entry, key, shelf->key_bytes);
    item->key_bytes = shelf->key_bytes;
    item->last_lease = leases_begun;
    if (!tsearch(item, &shelf->tree, compare_items) || !make(item->entry, context)) {
        tdelete(item, &shelf->tree, compare_items);
        free(item);
        return NULL;
    }
    item->next = shelf->items;
    shelf->items = item;
    if (!shelf->is_listed) {
        list_shelf(shelf);
    }
    return item->entry;
}

void *shelf_find_or_make(Shelf *shelf, const void *key, size_t entry_bytes, EntryMaker *make,
                         const void *context) {
    pthread_mutex_lock(&shelf->lock);
    void *entry = use_entry(shelf, key);
    entry = entry ? entry : add_entry(shelf, key, entry_bytes, make, context);
    pthread_mutex_unlock(&shelf->lock);
    return entry;
}

static void discard_before(Shelf *shelf, uint64_t oldest_lease) {
    pthread_mutex_lock(&shelf->lock);
    for (ShelfItem **link = &shelf->items; *link;) {
        ShelfItem *item = *link;
        if (item->last_lease >= oldest_lease) {
            link = &item->next;
            continue;
        }
        *link = item->next;
        tdelete(item, &shelf->tree, compare_items);
        if (shelf->discard) {
            shelf->discard(item->entry);
        }
        free(item);
    }
    pthread_mutex_unlock(&shelf->lock);
}

Lease *lease_begin(void) {
    Lease *lease = malloc(sizeof *lease);
    if (lease) {
        pthread_mutex_lock(&lock);
        *lease = (Lease){.number = ++leases_begun, .holders = 1, .older = newest};
        if (newest) {
            newest->newer = lease;
        }
        newest = lease;
        pthread_mutex_unlock(&lock);
    }
    return lease;
}

Lease *lease_share(Lease *lease) {
    if (lease) {
        pthread_mutex_lock(&lock);
        lease->holders++;
        pthread_mutex_unlock(&lock);
    }
    return lease;
}

void lease_end(Lease *lease) {
    if (!lease) {
        return;
    }
    pthread_mutex_lock(&lock);
    const bool has_ended = --lease->holders == 0;
    Shelf *const to_clear = has_ended && !lease->older ? shelves : NULL;
    const uint64_t oldest_left = lease->newer ? lease->newer->number : leases_begun + 1;
    if (has_ended) {
        *(lease->newer ? &lease->newer->older : &newest) = lease->older;
        if (lease->older) {
            lease->older->newer = lease->newer;
        }
        free(lease);
    }
    pthread_mutex_unlock(&lock);
    for (Shelf *shelf = to_clear; shelf; shelf = shelf->next) {
        discard_before(shelf, oldest_left);
    }
}
