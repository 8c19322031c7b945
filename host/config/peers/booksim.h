// The parts of the translation of a BookSim 2 file. A flit of BookSim's is one phit.
#ifndef ANAX_HOST_CONFIG_PEERS_BOOKSIM_H
#define ANAX_HOST_CONFIG_PEERS_BOOKSIM_H

#include "host/config/peers/translation.h"

// What the router and the traffic need to know of the network.
typedef struct {
    int64_t nodes; // 0 if the network will be refused.
    bool is_dragonfly, has_local_links, has_global_links;
    bool numbers_by_rows; // Across the grid, where Anax numbers router by router.
} BooksimNetwork;

bool booksim_claims(const char *text);
AnaxStatus booksim_read(PeerFile *file, char *text, AnaxError *error);

BooksimNetwork booksim_network(Translation *translation);
void booksim_router(Translation *translation, BooksimNetwork network);
void booksim_traffic(Translation *translation, BooksimNetwork network);

// base^exponent, or if that is more than any network has, some number that is too.
static inline int64_t capped_power(int64_t base, int64_t exponent) {
    int64_t power = 1;
    for (; exponent > 0 && base > 1 && power <= INT32_MAX; exponent--) {
        power *= base > INT32_MAX ? INT32_MAX : base;
    }
    return power > INT32_MAX ? INT32_MAX : power;
}

#endif
