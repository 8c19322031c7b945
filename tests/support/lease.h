#ifndef ANAX_TESTS_SUPPORT_LEASE_H
#define ANAX_TESTS_SUPPORT_LEASE_H

#include "host/config/shelves.h"

// Begun before main, because tests keep points after their sweeps are freed. The linker is told to
// take it into every test.
extern Lease *lease_of_tests;

#endif
