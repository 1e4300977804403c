// SPDX-License-Identifier: Apache-2.0
//
// Tools for the transforms that turn one kind of jump into another.
#ifndef UMBER_SRC_WRITER_TEXT_TRANSFORMS_JUMPS_H_
#define UMBER_SRC_WRITER_TEXT_TRANSFORMS_JUMPS_H_

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "src/transform/builder.h"

namespace umber::writer::text {

// Emits `statements` again, but lets `replace` emit what stands for each one that is not a block or
// an `if` and that has one of `behaviors`. Only the blocks and `if`s around those are rebuilt.
void ReplaceJumps(transform::Builder& b, ast::Statements statements, uint8_t behaviors,
                  absl::FunctionRef<void(const ast::Statement&)> replace);

// Emits a loop that runs `body` once, so that `break` leaves it: C's `do { } while (false)`.
void RunOnce(transform::Builder& b, const ast::Block* body);

}  // namespace umber::writer::text

#endif  // UMBER_SRC_WRITER_TEXT_TRANSFORMS_JUMPS_H_
