// SPDX-License-Identifier: Apache-2.0
//
// Specialization constants, and the workgroup size that is made of them.
#include <algorithm>

#include "src/writer/spirv/instructions.h"
#include "src/writer/spirv/module_writer.h"

namespace umber::writer::spirv {

void ModuleWriter::WriteSpecConstants() {
  for (const auto [variable, spec_id] : lowered_.spec_constants) {
    const Id id = variables_[variable->id].id =
        spec_id ? definitions_.SpecConstant(*ast::ValueOf(variable->initializer), *spec_id)
                : SpecOperation(*variable->initializer);
    out_.Name(id, variable->name);
  }

  const auto& sizes = lowered_.specialized_size;
  if (std::ranges::count(sizes, nullptr) == std::ssize(sizes)) return;
  const auto size = [&](size_t axis) {
    return sizes[axis] != nullptr ? Value(sizes[axis]) : U32(lowered_.workgroup_size[axis]);
  };
  const Id components[] = {size(0), size(1), size(2)};
  const Id type = Type(ast::Shaped(ast::TypeKind::kU32, 3));
  const Id id = out_.NewId();
  out_.globals.Emit(spv::OpSpecConstantComposite, {type, id}, components);
  out_.annotations.Emit(spv::OpDecorate, {id, spv::DecorationBuiltIn, spv::BuiltInWorkgroupSize});
}

Id ModuleWriter::SpecOperation(const ast::Expression& operation) {
  const ast::Type* operand_type = nullptr;
  ForEachChild(operation, [&](const ast::Expression* operand) {
    if (operand_type == nullptr) operand_type = operand->type;
    stack_.Push(Value(operand));
  });
  spv::Op op = InstructionFor(operation.op, operand_type).op();
  if (operation.op == ast::Op::kSelect) {
    op = spv::OpSelect;
    std::reverse(stack_.begin(), stack_.end());
  } else if (operation.op == ast::Op::kConvert) {
    // A bitcast is not allowed here, but a sum may differ from its operands in signedness.
    op = spv::OpIAdd;
    stack_.Push(U32(0));
  }
  const Id type = Type(operation.type);
  const Id id = out_.NewId();
  out_.globals.Emit(spv::OpSpecConstantOp, {type, id, op}, stack_.list());
  stack_.Clear();
  return id;
}

}  // namespace umber::writer::spirv
