// Stand-in for NVTX. It only counts the open ranges.
#ifndef ANAX_EMULATOR_NVTOOLSEXT_H
#define ANAX_EMULATOR_NVTOOLSEXT_H

// NOLINTBEGIN(readability-identifier-naming): NVTX chose the names.
int nvtxRangePushA(const char *message);
int nvtxRangePop(void);
// NOLINTEND(readability-identifier-naming)

#endif
