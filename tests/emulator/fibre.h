// Cooperative threads. swapcontext would cost a system call for every switch.
#ifndef ANAX_EMULATOR_FIBRE_H
#define ANAX_EMULATOR_FIBRE_H

#include "tests/emulator/region.h"

typedef struct Fibre {
    void *stack_pointer;
    void (*body)(void);
    Region stack;
    // For the sanitizers.
    struct Fibre *resumed_by;
    const void *stack_bottom;
    size_t stack_bytes;
    void *sanitizer_state;
} Fibre;

// The body starts at the first switch to the fibre, and must never return.
void fibre_create(Fibre *fibre, void (*body)(void));
void fibre_destroy(Fibre *fibre);

// Lets fibres switch back to the calling host thread.
void fibre_adopt_host_thread(Fibre *fibre);

// Orders no memory in ThreadSanitizer's eyes.
void fibre_switch(Fibre *from, Fibre *to);

#endif
