// Tells whether stored rows came from the model that this build runs.
#ifndef ANAX_HOST_CAMPAIGN_MODEL_IDENTITY_H
#define ANAX_HOST_CAMPAIGN_MODEL_IDENTITY_H

#include "anax/anax.h"
#include "host/config/keys.h"

// Raise this when any point's results change. tests/campaign/test_releases.c notices.
#define MODEL_VERSION "1"

enum {
    MOST_CHOICES = 64
};

// A version number misses a researcher's own edits. So each mechanism that a sweep uses, such as
// routing=pb, also gets a signature: the digest of a tiny overloaded network that uses it.
typedef struct {
    uint64_t known[KEY_COUNT]; // A bit for each choice.
    uint64_t digests[KEY_COUNT][MOST_CHOICES];
} Signatures;

// Words such as routing=pb:0123456789abcdef, separated by spaces.
typedef struct {
    char text[8192];
} SignatureList;

SignatureList signatures_in(Signatures *signatures, const AnaxSweep *sweep);

// The first word of a stored list that this build would not write, or NULL.
const char *first_changed_mechanism(Signatures *signatures, const char *list);

#endif
