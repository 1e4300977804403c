// SPDX-License-Identifier: Apache-2.0
//
// Works out lengths and sizes from what the target, or else the host, knows of a buffer.
//
//   arrayLength(&v.list)   =>   (hidden(size of v) - 16u) / 4u
//   buffer_size(words)     =>   arrayLength(&words) * 4u

#include "src/transform/order.h"
#include "src/transform/representation.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

class BufferSizes final : public Transform {
 public:
  explicit BufferSizes(Context& shared) : Transform(shared) {
    Want({Op::kArrayLength, Op::kBufferSize});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    const Expression* place = expression.As<ast::Call>().arguments[0];
    const auto& variable = RootOf(place).As<ast::ModuleVariable>();
    if (expression.op == Op::kBufferSize) return SizeOf(variable);

    const uint64_t stride = place->type->stride();
    uint64_t offset = 0;
    if (place->op == Op::kMember) {
      place = ParentOf(place);
      offset = place->type->AsStruct().members.back().offset;
    }
    const Expression* size = nullptr;
    if (IsBindingElement(place)) {
      // One hidden value cannot tell the sizes of many buffers, so the target must know.
      if (!IsByteAddressed(variable)) return nullptr;
      size = b.Builtin(Op::kBufferSize, ast::kU32Type, {place});
    } else if (place->op == Op::kView) {
      // An invalid view may be smaller than its header.
      size = place->As<ast::Call>().arguments[2];
      if (offset != 0) size = b.Builtin(Op::kMax, {size, b.U32(offset)});
    } else if (IsHidden(variable) || IsByteAddressed(variable)) {
      size = SizeOf(variable);
    } else {
      return nullptr;
    }
    if (offset != 0) size = b.Binary(Op::kSubtract, {size, b.U32(offset)});
    return b.Binary(Op::kDivide, {size, b.U32(stride)}, kProvenSafe);
  }

 private:
  bool IsHidden(const ast::ModuleVariable& variable) const {
    return variable.source != nullptr &&
           (!context.capabilities.knows_buffer_sizes ||
            context.immediates.IsListed(HiddenKind::kBufferSize, variable.source->binding));
  }

  const Expression* SizeOf(const ast::ModuleVariable& variable) {
    if (IsHidden(variable))
      return context.immediates.Read(HiddenKind::kBufferSize, variable.source->binding);
    const Expression* name = b.Name(&variable);
    if (IsByteAddressed(variable)) return b.Builtin(Op::kBufferSize, ast::kU32Type, {name});
    return b.Binary(Op::kMultiply, {b.Builtin(Op::kArrayLength, ast::kU32Type, {name}),
                                    b.U32(variable.type->stride())});
  }
};

}  // namespace

void AddBufferSizes(Context& context) { context.arena.New<BufferSizes>(context); }

}  // namespace umber::transform
