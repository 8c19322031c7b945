// Stand-in for NVTX. It only counts the open ranges.
#ifndef ANAX_EMULATOR_NVTOOLSEXT_H
#define ANAX_EMULATOR_NVTOOLSEXT_H

int nvtxRangePushA(const char *message);
int nvtxRangePop(void);

#endif
