#ifndef ANAX_HOST_CLI_TERMINAL_H
#define ANAX_HOST_CLI_TERMINAL_H

#include <limits.h>
#include <sys/ioctl.h>

// In characters; INT_MAX if the terminal does not say.
static inline int terminal_width(int descriptor) {
    struct winsize size;
    return ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : INT_MAX;
}

#endif
