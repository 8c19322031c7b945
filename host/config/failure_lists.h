// failed_links and failed_routers as lists, such as 0-1+4-7 and 3+9.
#ifndef ANAX_HOST_CONFIG_FAILURE_LISTS_H
#define ANAX_HOST_CONFIG_FAILURE_LISTS_H

#include "host/config/keys.h"
#include "kernels/topology/cabling.h"

extern const TextForm LINK_LIST_FORM, ROUTER_LIST_FORM;

// For either key. It is empty if the value is a number.
FailureList failure_list_of(const Point *point, size_t key);

#endif
