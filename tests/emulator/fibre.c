#include "tests/emulator/fibre.h"

#include "tests/emulator/sanitizers.h"

#include <stdint.h>
#include <stdlib.h>

enum {
    STACK_BYTES = 256 * 1024,
    CACHE_LINE_BYTES = 64,
    STACK_OFFSETS = 61
};

// Saves the callee-saved registers on this stack and restores them from the other. `to` stays in
// the first argument's register, where a new fibre's entry finds it. The return is an indirect
// jump, since the processor's return predictor would guess the call site of the fibre that left.
void fibre_swap_stacks(Fibre *to, void **saved_stack_pointer, void *stack_pointer);

#if defined(__x86_64__)
enum {
    FIRST_FRAME_WORDS = 8, // Six registers, the entry, and a null return address for it.
    ENTRY_WORD = 6
};
__asm__(".pushsection .text\n"
        ".globl fibre_swap_stacks\n"
        ".type fibre_swap_stacks, @function\n"
        ".p2align 4\n"
        "fibre_swap_stacks:\n"
        "    push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
        "    mov %rsp, (%rsi)\n"
        "    mov %rdx, %rsp\n"
        "    pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
        "    pop %rcx\n"
        "    jmp *%rcx\n"
        ".size fibre_swap_stacks, . - fibre_swap_stacks\n"
        ".popsection\n");
#elif defined(__aarch64__)
enum {
    FIRST_FRAME_WORDS = 20,
    ENTRY_WORD = 11
};
// `ret` stays here: branch target identification forbids a jump to a return address.
__asm__(".pushsection .text\n"
        ".globl fibre_swap_stacks\n"
        ".type fibre_swap_stacks, %function\n"
        ".p2align 4\n"
        "fibre_swap_stacks:\n"
        "    sub sp, sp, #160\n"
        "    stp x19, x20, [sp, #0];   stp x21, x22, [sp, #16];  stp x23, x24, [sp, #32]\n"
        "    stp x25, x26, [sp, #48];  stp x27, x28, [sp, #64];  stp x29, x30, [sp, #80]\n"
        "    stp d8, d9, [sp, #96];    stp d10, d11, [sp, #112]\n"
        "    stp d12, d13, [sp, #128]; stp d14, d15, [sp, #144]\n"
        "    mov x9, sp\n"
        "    str x9, [x1]\n"
        "    mov sp, x2\n"
        "    ldp x19, x20, [sp, #0];   ldp x21, x22, [sp, #16];  ldp x23, x24, [sp, #32]\n"
        "    ldp x25, x26, [sp, #48];  ldp x27, x28, [sp, #64];  ldp x29, x9, [sp, #80]\n"
        "    ldp d8, d9, [sp, #96];    ldp d10, d11, [sp, #112]\n"
        "    ldp d12, d13, [sp, #128]; ldp d14, d15, [sp, #144]\n"
        "    add sp, sp, #160\n"
        "    mov x30, xzr\n" // Ends a new fibre's backtrace.
        "    ret x9\n"
        ".size fibre_swap_stacks, . - fibre_swap_stacks\n"
        ".popsection\n");
#else
#error "The CUDA emulator can switch stacks on x86-64 and AArch64 only"
#endif

HIDDEN_FROM_TSAN static void finish_switch(Fibre *fibre) {
#if UNDER_ASAN
    // This is also how the bounds of the host thread's stack become known.
    __sanitizer_finish_switch_fiber(fibre->sanitizer_state, &fibre->resumed_by->stack_bottom,
                                    &fibre->resumed_by->stack_bytes);
#else
    (void)fibre;
#endif
}

HIDDEN_FROM_TSAN static void enter(Fibre *fibre) {
    finish_switch(fibre);
    fibre->body();
    abort();
}

HIDDEN_FROM_TSAN void fibre_switch(Fibre *from, Fibre *to) {
#if UNDER_ASAN
    to->resumed_by = from;
    __sanitizer_start_switch_fiber(&from->sanitizer_state, to->stack_bottom, to->stack_bytes);
#elif UNDER_TSAN
    __tsan_switch_to_fiber(to->sanitizer_state, __tsan_switch_to_fiber_no_sync);
#endif
    fibre_swap_stacks(to, &from->stack_pointer, to->stack_pointer);
    finish_switch(from);
}

void fibre_create(Fibre *fibre, void (*body)(void)) {
    Region stack = region_map(STACK_BYTES, CACHE_LINE_BYTES);
    // Stacks that all began at a page boundary would fight over a few cache sets.
    static _Thread_local size_t created;
    size_t offset = created++ % STACK_OFFSETS * CACHE_LINE_BYTES;
    uintptr_t *frame = (uintptr_t *)(stack.start + STACK_BYTES - offset) - FIRST_FRAME_WORDS;
    frame[ENTRY_WORD] = (uintptr_t)enter;
    *fibre = (Fibre){.stack_pointer = frame,
                     .body = body,
                     .stack = stack,
                     .stack_bottom = stack.start,
                     .stack_bytes = STACK_BYTES};
#if UNDER_TSAN
    fibre->sanitizer_state = __tsan_create_fiber(0);
#endif
}

void fibre_destroy(Fibre *fibre) {
#if UNDER_TSAN
    __tsan_destroy_fiber(fibre->sanitizer_state);
#endif
    region_unmap(&fibre->stack);
}

void fibre_adopt_host_thread(Fibre *fibre) {
    *fibre = (Fibre){0};
#if UNDER_TSAN
    fibre->sanitizer_state = __tsan_get_current_fiber();
#endif
}
