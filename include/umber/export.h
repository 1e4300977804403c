// SPDX-License-Identifier: Apache-2.0
#ifndef UMBER_EXPORT_H_
#define UMBER_EXPORT_H_

// Marks what a shared build of the library exports. All else is hidden.
#if !defined(UMBER_SHARED)
#define UMBER_API
#elif !defined(_WIN32)
#define UMBER_API __attribute__((visibility("default")))
#elif defined(UMBER_BUILDING)
#define UMBER_API __declspec(dllexport)
#else
#define UMBER_API __declspec(dllimport)
#endif

#endif  // UMBER_EXPORT_H_
