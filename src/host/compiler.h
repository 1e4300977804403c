// SPDX-License-Identifier: Apache-2.0
//
// What host code needs of the compiler. It is defined in api, which can see into a `Program`.
#ifndef UMBER_SRC_HOST_COMPILER_H_
#define UMBER_SRC_HOST_COMPILER_H_

#include <cstdint>

#include "src/ast/module.h"
#include "umber/generate.h"

namespace umber::host {

// The program must be `ok`.
const ast::Module& ModuleOf(const Program& program);

// `Generate`, for a caller that has its own `GuardMemory`. If it succeeds, it adds to `work` a
// measure of its time that is the same on every run: about the bytes of memory that it could have
// filled in that time.
Output GenerateAndCount(const Program& program, const Options& options, uint64_t& work);

}  // namespace umber::host

#endif  // UMBER_SRC_HOST_COMPILER_H_
