// SPDX-License-Identifier: Apache-2.0
//
//   @vertex fn main(in: In) -> Out   =>   fn entry() {
//                                           let result = main(In(input(a), input(b)));
//                                           output(position) = result.position; ...
//                                         }

#include "src/transform/entry_point/entry_point.h"

#include "src/transform/transform.h"

namespace umber::transform {
namespace {

const Expression* ReadParameter(Context& context, const ast::Variable& parameter) {
  Builder& b = context.builder;
  b.set_span(parameter.span);
  if (!parameter.type->Is(TypeKind::kStruct)) return b.Input(parameter.io, parameter.type);
  Vector<const Expression*> members(context.arena, parameter.type->AsStruct().members.size());
  for (const ast::StructMember& member : parameter.type->AsStruct().members)
    members.Push(b.Input(member.io, member.type));
  return b.Construct(parameter.type, members.list());
}

}  // namespace

void BuildEntryPoint(Context& context, const ast::Function& inner) {
  Builder& b = context.builder;
  const ast::Function& source = *context.lowered.source_entry_point;
  b.set_span(source.span);
  ast::Function* wrapper = b.NewFunction(ast::kVoidType, nullptr, "entry");
  wrapper->stage = source.stage;

  const size_t mark = b.BeginBlock();
  context.chain.Notify(&Transform::Enter);
  Vector<const Expression*> arguments(context.arena, source.parameters.size());
  for (const ast::Variable* parameter : source.parameters)
    arguments.Push(ReadParameter(context, *parameter));

  b.set_span(source.span);
  const Expression* call = b.Call(&inner, arguments.list());
  if (source.return_type == ast::kVoidType) {
    b.Evaluate(call);
  } else if (const Expression* result = b.Let("result", call);
             !result->type->Is(TypeKind::kStruct)) {
    b.SetOutput(source.return_io, result);
  } else {
    const List<ast::StructMember> members = result->type->AsStruct().members;
    for (uint32_t i = 0; i < members.size(); ++i) b.SetOutput(members[i].io, b.Member(result, i));
  }
  context.chain.Notify(&Transform::Leave);
  wrapper->body = b.EndBlock(mark);
  context.lowered.functions.Push(wrapper);
}

}  // namespace umber::transform
