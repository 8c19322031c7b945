// The users' own code, which only a compiled variant has. USERS_on_HOOK(X) calls X(kind, function)
// for each module that defines the hook.
#ifndef ANAX_KERNELS_USER_CODE_H
#define ANAX_KERNELS_USER_CODE_H

#include "kernels/user/memory.h"

#ifdef HAS_USER_CODE
#include "generated/user_code.h"
#else
#define USERS_on_created(X)
#define USERS_on_leaving(X)
#define USERS_on_delivered(X)
#define USERS_on_plan(X)
#define USERS_on_choose(X)
#define USERS_on_destination(X)
#define USERS_on_arrived(X)
#define USERS_on_notice(X)
#define USERS_on_paced(X)
#define USERS_on_timer(X)
#endif

// NOLINTNEXTLINE(bugprone-macro-parentheses): it continues an expression.
#define OR_TRUE(kind, function) || true
#define IS_DEFINED(hook) (false USERS_##hook(OR_TRUE))

#endif
