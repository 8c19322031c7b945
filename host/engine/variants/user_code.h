// Turns the files of a design's own modules into source that a compiler takes.
#ifndef ANAX_HOST_ENGINE_VARIANTS_USER_CODE_H
#define ANAX_HOST_ENGINE_VARIANTS_USER_CODE_H

#include "host/config/texts.h"
#include "kernels/state/network.h"

// Both give a text to be freed, or NULL for lack of memory. A compiler's messages about it have the
// names and the lines of the users' files.

// The file as it is, which needs only anax/module.h.
char *user_code_alone(const NamedFile *file);

// The text of "generated/user_code.h". Every name of the user's has a prefix, so that none can meet
// one of the model's, today or later, or one of another module's.
char *user_code_for(const Design *design);

// Takes those prefixes out of a compiler's message.
void remove_user_prefixes(char *message);

#endif
