// Calls a hook of those modules that have it and that the point uses, as in
// EACH_on_start(CALL, router, port). Whatever a copy of the model leaves out folds away.
#ifndef ANAX_KERNELS_STATE_DISPATCH_H
#define ANAX_KERNELS_STATE_DISPATCH_H

#include "kernels/state/router.h"

// A variant names its modules here too. The compiler then drops the others' hooks as it parses,
// which is much quicker than after inlining them.
#ifndef COMPILED_MODULES
#define COMPILED_MODULES ALL_MODULES
#endif

#define HAS_MODULE(router, name) \
    ((COMPILED_MODULES & MODULE_BIT(name)) != 0 && ((router)->modules & MODULE_BIT(name)) != 0)
#define ROUTER_OF(router, ...) router

// NOLINTBEGIN(bugprone-macro-parentheses): they continue statements and expressions.
#define CALL(name, hook, ...)                         \
    if (HAS_MODULE(ROUTER_OF(__VA_ARGS__, ), name)) { \
        hook(__VA_ARGS__);                            \
    }
// Returns the answer of the first.
#define ASK(name, hook, ...)                          \
    if (HAS_MODULE(ROUTER_OF(__VA_ARGS__, ), name)) { \
        return hook(__VA_ARGS__);                     \
    }
#define OR(name, hook, ...) || (HAS_MODULE(ROUTER_OF(__VA_ARGS__, ), name) && hook(__VA_ARGS__))
#define BIT_OF(name, hook, ...) | MODULE_BIT(name)
// NOLINTEND(bugprone-macro-parentheses)

#endif
