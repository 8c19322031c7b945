// The sanitizers' annotations, which vanish from builds without them.
#ifndef ANAX_EMULATOR_SANITIZERS_H
#define ANAX_EMULATOR_SANITIZERS_H

#ifdef __has_feature
#define COMPILER_HAS(feature) __has_feature(feature)
#else
#define COMPILER_HAS(feature) 0
#endif

#if defined(__SANITIZE_ADDRESS__) || COMPILER_HAS(address_sanitizer)
#include <sanitizer/asan_interface.h>
#define UNDER_ASAN 1
#define FORBID_ACCESS(start, bytes) __asan_poison_memory_region(start, bytes)
#define ALLOW_ACCESS(start, bytes) __asan_unpoison_memory_region(start, bytes)
#else
#define UNDER_ASAN 0
#define FORBID_ACCESS(start, bytes) ((void)(start), (void)(bytes))
#define ALLOW_ACCESS(start, bytes) ((void)(start), (void)(bytes))
#endif

#if defined(__SANITIZE_THREAD__) || COMPILER_HAS(thread_sanitizer)
#include <sanitizer/tsan_interface.h>
#define UNDER_TSAN 1
// Fibres share the scheduler's own records with no order that ThreadSanitizer may know of.
#define HIDDEN_FROM_TSAN __attribute__((no_sanitize("thread")))
#define HAPPENS_BEFORE(token) __tsan_release(token)
#define HAPPENS_AFTER(token) __tsan_acquire(token)
#else
#define UNDER_TSAN 0
#define HIDDEN_FROM_TSAN
#define HAPPENS_BEFORE(token) ((void)(token))
#define HAPPENS_AFTER(token) ((void)(token))
#endif

#endif
