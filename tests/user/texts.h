// Modules that are only read, and never run.
#ifndef ANAX_TESTS_USER_TEXTS_H
#define ANAX_TESTS_USER_TEXTS_H

#define HEAD "#include <anax/module.h>\nANAX_ROUTING(1);\nANAX_VCS(4, 2 * diameter);\n"
#define KEYS_OF_MINE                                               \
    "ANAX_INTEGER_KEY(Depth, 2, -3, 9, \"How \" \"deep.\");\n"     \
    "ANAX_DECIMAL_KEY(share, 0.25, 0, 1, \"A \\\"share\\\".\");\n" \
    "ANAX_COLUMN(turns, mean, \"Turns.\");\n"
#define PLAN_HOOK                                                      \
    "ANAX_FN AnaxPlan on_plan(Anax *at, const AnaxPacket *packet) {\n" \
    "    return anax_only(anax_hop(0, 0, 0)); // ANAX_VCS(1, 1); 0.5\n}\n"
#define MINE HEAD KEYS_OF_MINE PLAN_HOOK
#define PATTERN \
    "ANAX_PATTERN(1);\nANAX_FN uint32_t on_destination(Anax *at, uint32_t node) { return 0; }\n"

#endif
