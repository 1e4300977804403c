// SPDX-License-Identifier: Apache-2.0
//
// In MSL and GLSL, frexp and modf give their second result through a parameter.
//
//   frexp(x)  =>  fn frexp(x) { var exp; let fract = frexp(x, exp); return Result(fract, exp); }
#ifndef UMBER_SRC_WRITER_TEXT_TRANSFORMS_SPLIT_CALL_H_
#define UMBER_SRC_WRITER_TEXT_TRANSFORMS_SPLIT_CALL_H_

#include <string_view>

#include "src/transform/builder.h"

namespace umber::writer::text {

inline const ast::Expression* SplitCall(transform::Builder& b, const ast::Call& call) {
  const std::string_view name = call.op == ast::Op::kFrexp ? "frexp" : "modf";
  return b.Call({name, call.type}, call.arguments, [&](ast::Expressions parameters) {
    const ast::StructMember& member = call.type->AsStruct().members[1];
    const ast::Expression* second = b.Var(member.name, member.type);
    const ast::Expression* fract = b.Let(
        "fract", b.Intrinsic(name, parameters[0]->type, {parameters[0], second}, ast::kWrites));
    b.Return(b.Construct(call.type, {fract, b.Load(second)}));
  });
}

}  // namespace umber::writer::text

#endif  // UMBER_SRC_WRITER_TEXT_TRANSFORMS_SPLIT_CALL_H_
