#include "host/engine/provision.h"

#include "core/error.h"
#include "host/engine/audition.h"
#include "host/engine/census.h"
#include "host/engine/first_use.h"
#include "host/engine/variants/image.h"

#include <stdlib.h>

enum {
    MOST_COMPILERS = 8 // At one time, since each takes some hundreds of megabytes.
};

// The search for variants for the CPU, or for one kind of card.
typedef struct {
    Provision *provision;
    const Backlog *backlog;
    const Fleet *fleet;
    const Gpu *gpu; // The first of its kind, or NULL for the CPU.
    Toolchain toolchain;
    bool is_for_users; // For the designs with a user's code, and otherwise for the rest.
    AnaxError error;
} Errand;

static void notify(const Errand *errand, const AnaxError *notice) {
    const EngineWork *work = errand->backlog->work;
    if (work->noticed != NULL) {
        work->noticed(work->context, notice->message);
    }
}

// A user's code is tried on a GPU against its variant for the CPU, and a failure is not repeated.
static bool is_sought(const Errand *errand, const Design *design) {
    const Variant *variant = repertoire_find(&errand->provision->repertoire, design);
    const bool is_on_cpu = variant != NULL && variant->cpu.run_group != NULL;
    if (has_user_code(design) != errand->is_for_users) {
        return false;
    }
    if (errand->gpu == NULL) {
        return !is_on_cpu && !(variant && *variant->cpu_failure.message);
    }
    return (is_on_cpu || !errand->is_for_users) &&
           !(variant && (kernel_on(&variant->gpu, errand->gpu) || *variant->gpu_failure.message));
}

// After a failure. Returns whether the errand goes on, as it does for users' other designs.
static bool give_up(Errand *errand, const Design *design) {
    Variant *variant =
        errand->is_for_users ? repertoire_add(&errand->provision->repertoire, design) : NULL;
    if (variant != NULL && !backlog_is_stopped(errand->backlog)) {
        describe_error(errand->gpu ? &variant->gpu_failure : &variant->cpu_failure,
                       "its module cannot run on %s: %.900s", errand->gpu ? "the GPU" : "the CPU",
                       errand->error.message);
    }
    if (variant != NULL && errand->gpu != NULL) {
        gpu_code_unload(&variant->gpu);
    }
    return errand->is_for_users;
}

static bool load(Errand *errand, Variant *variant, const Image *image) {
    if (errand->gpu == NULL) {
        return cpu_code_load(&variant->cpu, image->bytes, image->size, &variant->design,
                             &errand->error);
    }
    for (const Gpu *gpu = errand->gpu; gpu < errand->fleet->gpus + errand->fleet->count; gpu++) {
        if (gpu->memory > 0 && are_same_kind(gpu, errand->gpu) &&
            !gpu_code_load(&variant->gpu, gpu, image->bytes, &errand->error)) {
            return false;
        }
    }
    return true;
}

static bool passes_first_use(Errand *errand, const Kindred *kindred, const Image *image) {
    const Provision *provision = errand->provision;
    Audition audition = {backlog_instance(errand->backlog, kindred->longest), image->seal.text,
                         provision->cpu, errand->gpu};
    repertoire_equip(&provision->repertoire, &audition.instance);
    return provision->skips_first_use || passes_audition(&audition, &errand->error);
}

static bool adopt(Errand *errand, const Kindred *kindred, const Image *image) {
    Variant *variant = repertoire_add(&errand->provision->repertoire, &kindred->design);
    if (variant == NULL) {
        describe_error(&errand->error, "there is no room for another compiled variant");
        return false;
    }
    if (load(errand, variant, image) && passes_first_use(errand, kindred, image)) {
        return true;
    }
    if (errand->gpu != NULL) {
        gpu_code_unload(&variant->gpu);
    } else {
        cpu_code_unload(&variant->cpu);
    }
    return false;
}

// Compiles at most MOST_COMPILERS designs side by side.
static bool compile_wave(Errand *errand, const Kindred *const *wave, size_t count) {
    Image images[MOST_COMPILERS];
    AnaxError errors[MOST_COMPILERS];
#pragma omp parallel for num_threads((int)count)
    for (size_t index = 0; index < count; index++) {
        images[index] = image_compile(&errand->toolchain, &wave[index]->design, &errors[index]);
    }
    bool is_well = true;
    for (size_t index = 0; index < count; index++) {
        if (is_well && images[index].bytes == NULL) {
            errand->error = errors[index];
        }
        is_well = is_well &&
                  ((images[index].bytes != NULL && adopt(errand, wave[index], &images[index])) ||
                   give_up(errand, &wave[index]->design));
        free(images[index].bytes);
    }
    return is_well;
}

// How many of these designs are to be compiled, in waves of that width.
static size_t count_wanted(const Errand *errand, const Kindred *const *designs, size_t count,
                           size_t width) {
    if (errand->provision->choice == ANAX_VARIANTS_COMPILE || errand->is_for_users) {
        return count;
    }
    double gains[MOST_VARIANTS];
    for (size_t index = 0; index < count; index++) {
        const Forecast work = {.cost = designs[index]->cost,
                               .router_cycles = designs[index]->router_cycles};
        gains[index] = errand->gpu ? gain_on_gpus(&work, fleet_multiprocessors(errand->fleet))
                                   : gain_on_cpu(&work, &designs[index]->design,
                                                 errand->provision->cpu->threads);
    }
    return count_repaid(gains, count, width);
}

static bool compile(Errand *errand, const Kindred *const *designs, size_t count) {
    const size_t width = min_u64(errand->provision->cpu->threads, MOST_COMPILERS);
    const size_t wanted = count_wanted(errand, designs, count, width);
    if (wanted == 0 || !toolchain_find(&errand->toolchain, &errand->error)) {
        for (size_t index = 0; index < wanted; index++) {
            give_up(errand, &designs[index]->design);
        }
        return wanted == 0 || errand->is_for_users;
    }
    AnaxError notice;
    describe_error(&notice, "compiling %zu variant%s for %s", wanted, wanted == 1 ? "" : "s",
                   errand->gpu ? errand->gpu->name : "the CPU");
    notify(errand, &notice);
    for (size_t done = 0; done < wanted && !backlog_is_stopped(errand->backlog); done += width) {
        if (!compile_wave(errand, designs + done, min_u64(width, wanted - done))) {
            return false;
        }
    }
    return true;
}

static Image look_up(Errand *errand, const Design *design) {
    return image_may_be_cached(&errand->toolchain, design) &&
                   toolchain_find(&errand->toolchain, NULL)
               ? image_from_cache(&errand->toolchain, design)
               : (Image){0};
}

static bool gather(Errand *errand, const Census *census) {
    const Kindred *missing[MOST_VARIANTS] = {0};
    size_t count = 0;
    const Repertoire *repertoire = &errand->provision->repertoire;
    size_t room = MOST_VARIANTS - repertoire->count;
    for (size_t index = 0; index < census->count && (errand->is_for_users || index < MOST_VARIANTS);
         index++) {
        const Kindred *kindred = census->designs[index];
        const bool is_new = repertoire_find(repertoire, &kindred->design) == NULL;
        if (!is_sought(errand, &kindred->design) || (is_new && room == 0)) {
            continue;
        }
        room -= is_new;
        const Image image = look_up(errand, &kindred->design);
        if (image.bytes == NULL) {
            missing[count++] = kindred;
            continue;
        }
        const bool is_adopted = adopt(errand, kindred, &image);
        free(image.bytes);
        if (!is_adopted && !give_up(errand, &kindred->design)) {
            return false;
        }
    }
    return compile(errand, missing, count);
}

// A point must fit in main memory too, for the first use. Returns false after a failure.
static bool run_errand(Errand *errand, uint64_t room) {
    Provision *provision = errand->provision;
    Census census = census_take(errand->backlog, min_u64(room, provision->cpu->memory));
    // The signal that stops a run may end the compiler too, which is no failure of its own.
    const bool is_well = gather(errand, &census) || backlog_is_stopped(errand->backlog);
    census_free(&census);
    if (!is_well && *provision->trouble.message == '\0') {
        AnaxError notice;
        provision->trouble = errand->error;
        describe_error(&notice, "using built-in variants, which give the same results: %.900s",
                       errand->error.message);
        notify(errand, &notice);
    }
    return is_well;
}

void provide_for_cpu(Provision *provision, const Backlog *backlog) {
    const CpuSchedule schedule = cpu_resolve(provision->cpu->schedule);
    if (provision->choice != ANAX_VARIANTS_BUILTIN && !provision->has_failed_on_cpu &&
        schedule != CPU_PLAIN) {
        Errand errand = {.provision = provision,
                         .backlog = backlog,
                         .toolchain = toolchain_for_cpu(schedule == CPU_AVX2)};
        provision->has_failed_on_cpu = !run_errand(&errand, UINT64_MAX);
    }
}

void provide_for_gpus(Provision *provision, const Backlog *backlog, const Fleet *fleet) {
    for (const Gpu *gpu = fleet->gpus; gpu < fleet->gpus + fleet->count; gpu++) {
        if (provision->choice != ANAX_VARIANTS_BUILTIN && !provision->has_failed_on_gpus &&
            fleet_is_first_of_kind(fleet, gpu)) {
            Errand errand = {.provision = provision,
                             .backlog = backlog,
                             .fleet = fleet,
                             .gpu = gpu,
                             .toolchain = toolchain_for_gpu(gpu->capability, gpu_image_format())};
            provision->has_failed_on_gpus =
                !run_errand(&errand, min_u64(gpu->memory, fleet_room(fleet, backlog)));
        }
    }
}

void provide_user_code(Provision *provision, const Backlog *backlog, const Fleet *fleet) {
    if (!backlog->has_user_code) {
        return;
    }
    const bool has_avx2 = provision->cpu->schedule != CPU_PORTABLE && cpu_supports(CPU_AVX2);
    Errand errand = {.provision = provision,
                     .backlog = backlog,
                     .fleet = fleet,
                     .toolchain = toolchain_for_cpu(has_avx2),
                     .is_for_users = true};
    run_errand(&errand, UINT64_MAX);
    for (unsigned index = 0; fleet != NULL && index < fleet->count; index++) {
        errand.gpu = &fleet->gpus[index];
        if (fleet_is_first_of_kind(fleet, errand.gpu)) {
            errand.toolchain = toolchain_for_gpu(errand.gpu->capability, gpu_image_format());
            run_errand(&errand, fleet_room(fleet, backlog));
        }
    }
}
