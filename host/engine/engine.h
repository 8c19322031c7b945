// Runs checked points on the chosen backend.
#ifndef ANAX_HOST_ENGINE_ENGINE_H
#define ANAX_HOST_ENGINE_ENGINE_H

#include "anax/status.h"
#include "host/engine/cuda/devices.h"
#include "host/engine/forecast.h"
#include "host/engine/work.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct Engine Engine;

typedef struct {
    AnaxBackend backend;
    AnaxVariants variants;
    unsigned threads;     // 0 for every core that the process may use.
    bool plain;           // On the CPU, use the slow reference schedule.
    bool prefers_gpu;     // Under `auto`, use a GPU that works however little the work is.
    bool skips_first_use; // For a caller that verifies the results by itself.
} EngineOptions;

#define PREFER_GPU_VARIABLE "ANAX_PREFER_GPU"
#define VARIANTS_VARIABLE "ANAX_VARIANTS" // Stands in for ANAX_VARIANTS_AUTO.

// Under `auto`, CUDA starts only once some work calls for it.
AnaxStatus engine_open(const EngineOptions *options, Engine **opened, AnaxError *error);
void engine_close(Engine *engine);

// ANAX_BACKEND_CUDA once a GPU has been found, and otherwise ANAX_BACKEND_CPU.
AnaxBackend engine_backend(const Engine *engine);

// What has run points since the last plan or, until one has ended, what is expected to. It gives
// the reason where `auto` uses the CPU, and is up to date in a job's callbacks.
const char *engine_description(const Engine *engine);

// Bytes of state that the point needs, on either backend.
uint64_t point_memory(const Point *point);

// ANAX_BAD_INPUT, giving both sizes, if the point alone exceeds the backend's memory.
AnaxStatus engine_admit(Engine *engine, const Point *point, AnaxError *error);

// Gets ready for work that may come as several jobs. Under `cuda`, this and engine_run give
// ANAX_NO_DEVICE if a card fails the first use of a kernel that the work needs. Without
// `tries_kernels` it runs nothing, and knows only the verdicts of earlier runs.
AnaxStatus engine_plan(Engine *engine, const Forecast *forecast, bool tries_kernels,
                       AnaxError *error);

// In place of the environment's, for the runs that follow.
void engine_set_gpu_settings(Engine *engine, const GpuSettings *settings);

// As the options and then the environment chose.
AnaxVariants engine_variants(const Engine *engine);

// Why a compiled variant could not be used, or an empty string.
const char *engine_variant_trouble(const Engine *engine);

// A GPU's failure or lack of memory, after which its points ran elsewhere if they could; or an
// empty string.
const char *engine_warning(const Engine *engine);

// A point that fails gets a POINT_ERROR outcome and the others still run.
AnaxStatus engine_run(Engine *engine, const EngineWork *work, AnaxError *error);

// The compiled variant on which a run has put this design, or NULL. It lasts as long as the engine.
const struct CpuCode *engine_cpu_code(const Engine *engine, const Design *design);

// The CUDA version this library was built with, such as "13.0", or NULL.
const char *engine_cuda_version(void);

#endif
