#include "tests/support/lease.h"

Lease *lease_of_tests;

__attribute__((constructor)) static void begin_lease(void) {
    lease_of_tests = lease_begin();
}
