// SPDX-License-Identifier: Apache-2.0
//
// Hints for the few paths that every token or node takes. There, saving and restoring registers
// costs as much as the work. So the common case is inlined, and the rest is kept in a function that
// it ends by calling. A build for size, or with no optimization, ignores the hints.
#ifndef UMBER_SRC_BASE_INLINING_H_
#define UMBER_SRC_BASE_INLINING_H_

#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define UMBER_INLINE [[gnu::always_inline]] inline
#define UMBER_NOINLINE [[gnu::noinline]]
#define UMBER_FLATTEN [[gnu::flatten]]  // It takes in all that it calls, but for `UMBER_NOINLINE`.
#else
#define UMBER_INLINE inline
#define UMBER_NOINLINE
#define UMBER_FLATTEN
#endif

#endif  // UMBER_SRC_BASE_INLINING_H_
