// What has been read from files or worked out from keys, shared by all the points that need it.
//
// A point names such things only by value, so nothing counts references to them. Instead, whatever
// holds points also holds a lease. An entry stays until every lease that existed at its last use
// has ended. Any thread may call these functions.
#ifndef ANAX_HOST_CONFIG_SHELVES_H
#define ANAX_HOST_CONFIG_SHELVES_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct Lease Lease;

// NULL for lack of memory.
Lease *lease_begin(void);

// These accept NULL. A shared lease lasts until each of its holders has ended it.
Lease *lease_share(Lease *lease);
void lease_end(Lease *lease);

// Each entry starts with its key, which is compared as bytes. A key must not hold the address of
// another entry, since a later one may get the same address.
typedef struct Shelf {
    size_t key_bytes;
    void (*discard)(void *entry); // Optional. Frees what the entry points to.
    pthread_mutex_t lock;
    void *tree;
    struct ShelfItem *items;
    struct Shelf *next;
    bool is_listed;
} Shelf;

#define EMPTY_SHELF(Key, discarder) \
    { .key_bytes = sizeof(Key), .discard = (discarder), .lock = PTHREAD_MUTEX_INITIALIZER }

// NULL if there is no such entry.
void *shelf_find(Shelf *shelf, const void *key);

// Fills in an entry that is zero after its key, while the shelf is locked. False drops the entry.
typedef bool EntryMaker(void *entry, const void *context);

// NULL for lack of memory, or if `make` fails.
void *shelf_find_or_make(Shelf *shelf, const void *key, size_t entry_bytes, EntryMaker *make,
                         const void *context);

#endif
