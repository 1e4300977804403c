// SPDX-License-Identifier: Apache-2.0
//
// Turns a list of single operations into code as one would write it:
//
//   t1 = x;  t2 = t1 + 1;  x = t2;                 x = x + 1;
//   p = a;  if a { t3 = f();  p = t3; }      →     let p = a && f();
//   loop { t4 = g(); ... }  y = t4;                var t4: T;  loop { t4 = g(); ... }  y = t4;
//
// It also drops the results that nothing uses, and lists what the module has to declare.
#ifndef UMBER_SRC_READER_SPIRV_DRAFT_JOIN_H_
#define UMBER_SRC_READER_SPIRV_DRAFT_JOIN_H_

#include "src/base/arena.h"
#include "src/reader/spirv/binary/module.h"
#include "src/reader/spirv/draft/draft.h"

namespace umber::reader::spirv {

// `kept` are declared even if nothing uses them.
void Join(Draft& draft, List<Global*> kept, const Module& module, Arena& arena);

}  // namespace umber::reader::spirv

#endif  // UMBER_SRC_READER_SPIRV_DRAFT_JOIN_H_
