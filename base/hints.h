/* Hints to the compiler, for the few loops in which the time goes. */
#pragma once

/* Keeps the usual way through the code free of jumps. GLib's G_UNLIKELY wraps its condition in an
 * `if`, and GCC then often loses the hint. */
#define BASE_RARELY(condition) __builtin_expect(!!(condition), 0)
#define BASE_USUALLY(condition) __builtin_expect(!!(condition), 1)

#define BASE_INLINE __attribute__((always_inline)) static inline

enum { BASE_CACHE_LINE_BYTES = 64 };

BASE_INLINE void base_prefetch_two_lines(const void *address)
{
    __builtin_prefetch(address);
    __builtin_prefetch((const char *)address + BASE_CACHE_LINE_BYTES);
}
