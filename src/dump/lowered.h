// SPDX-License-Identifier: Apache-2.0
//
// Prints the lowered form for people to read, after all of a target's transforms or only the first
// few. The text is WGSL, with these additions for what WGSL cannot say:
//
//   _value                           a name that lowering made up
//   count#2                          the second `count` in the module scope and this function
//   @slot(0, 1) var<storage, read>   the group and binding in the generated code
//   @argument_buffer(2)              the slot is an id within the argument buffer of that index
//   @byte_addressed                  a buffer that is reached only through `at_offset`
//   var<input>, var<output>          the interface of the stage
//   p: ref<function, T>              a parameter that is passed by reference
//   @finite for (...)                a loop that is proven to end (see `ast::Termination`)
//   load(m)[i]                       a part of a value that is loaded whole
//   textureLoad(t, coordinates: c)   the operands of a texture builtin, by role
//   at_offset<T>(&buffer, bytes)     a place within a buffer
//   buffer_size(&buffer)             its size in bytes
//   intrinsic<T>("spelling", ...)    a call of what only this target has
//
// These three are left only if the order is cut short:
//
//   view<T>(&buffer, offset, size)   a place that `bufferView` gave
//   input<T>(@location(0))           the value of a stage input
//   output(@location(0)) = value;    sets a stage output
//
// A `var` with no initializer is not zeroed. The text is no stable format, and nothing parses it.
#ifndef UMBER_SRC_DUMP_LOWERED_H_
#define UMBER_SRC_DUMP_LOWERED_H_

#include "src/writer/writer.h"

namespace umber::writer {

// Takes the place of `Backend::write`. It sets the output's `text` and `entry_point`.
void DumpLowered(const Job& job);

}  // namespace umber::writer

#endif  // UMBER_SRC_DUMP_LOWERED_H_
