// Device allocations. Their pages are inaccessible except while their device works.
#ifndef ANAX_EMULATOR_DEVICE_MEMORY_H
#define ANAX_EMULATOR_DEVICE_MEMORY_H

#include "tests/emulator/ptx/ptx.h"

// Whether one allocation on the current device holds all these bytes.
bool on_current_device(const void *start, size_t bytes);
bool on_any_device(const void *pointer);

// The current device's allocations, for the caller to free.
PtxRange *list_device_memory(size_t *count);

// They nest, because two host threads may share the current device.
void open_device_memory(void);
void close_device_memory(void);

// For a copy or a fill, during which the machine stays locked. It is far cheaper than opening all.
// Does nothing to host memory, or while all is open.
void set_device_bytes_accessible(const void *start, size_t bytes, bool accessible);

void free_all_device_memory(void);

#endif
