// SPDX-License-Identifier: Apache-2.0
//
// Keeps printf out of the module that only checks. There, abseil links it for `long double`, which
// Umber never formats, and it and libc++ for their last words, which the package does not show.
#include <cstdarg>
#include <cstdio>

extern "C" {

// All of the family ends in one of these.
int vfprintf(FILE*, const char*, va_list) { __builtin_trap(); }
int vfiprintf(FILE*, const char*, va_list) { __builtin_trap(); }
int __small_vfprintf(FILE*, const char*, va_list) { __builtin_trap(); }
}
