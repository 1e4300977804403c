// SPDX-License-Identifier: Apache-2.0
//
// The builtins for which Metal needs a variable, a second statement or another guard.
//
//   atomicCompareExchangeWeak(&a, e, v)    var old_value = e;
//                                          let exchanged = compare_exchange(&a, &old_value, v);
//                                          ... result(old_value, exchanged)
//
//   textureStore(read_write, ...)          read_write.fence();
//                                          textureStore(read_write, ...);
//                                          read_write.fence();
//
//   textureDimensions(t, f(x))             let level = f(x);
//                                          ... textureDimensions(t, level)
//
//   insertBits(e, new, offset, count)      insertBits(e, new, min(offset, 31u), count)
//
// `frexp` and `modf` give one result through a variable too: see split_call.h.

#include "src/transform/transform.h"
#include "src/writer/msl/transforms/transforms.h"
#include "src/writer/text/transforms/split_call.h"

namespace umber::writer::msl {
namespace {

using ast::Expression;
using ast::Op;

class MetalBuiltins final : public transform::Transform {
 public:
  explicit MetalBuiltins(transform::Context& shared) : Transform(shared) {
    Want({Op::kFrexp, Op::kModf, Op::kAtomicCompareExchangeWeak, Op::kTextureDimensions,
          Op::kTextureStore, Op::kInsertBits});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    switch (expression.op) {
      case Op::kFrexp:
      case Op::kModf: return text::SplitCall(b, expression.As<ast::Call>());
      case Op::kTextureDimensions: return Dimensions(expression.As<ast::TextureCall>());
      case Op::kTextureStore: return Store(expression.As<ast::TextureCall>());
      case Op::kInsertBits: return InsertBits(expression.As<ast::Call>());
      default: return CompareExchange(expression.As<ast::Call>());
    }
  }

 private:
  const Expression* CompareExchange(const ast::Call& call) {
    if (call.type->Has(ast::kHas64Bits)) return nullptr;  // The printer refuses it.
    const Expression* old_value = b.Var("old_value", call.arguments[1]->type, call.arguments[1]);
    const Expression* exchanged = b.Let(
        "exchanged", b.Intrinsic("atomic_compare_exchange_weak_explicit(&$0, &$1, $2, "
                                 "memory_order_relaxed, memory_order_relaxed)",
                                 ast::kBoolType, {call.arguments[0], old_value, call.arguments[2]},
                                 call.effects));
    return b.Construct(call.type, {b.Load(old_value), exchanged});
  }

  // Metal has a method for each axis, so the level is printed several times.
  const Expression* Dimensions(const ast::TextureCall& call) {
    if (call.operands.level == nullptr) return nullptr;
    ast::TextureOperands operands = call.operands;
    operands.level = b.Once(operands.level);
    return b.Texture(call.op, call.type, operands);
  }

  // An offset of 32 can hang Apple's GPUs. The count is 0 then, so 31 gives the same result.
  const Expression* InsertBits(const ast::Call& call) {
    const ast::Expressions arguments = call.arguments;
    const ast::Value* known = ValueOf(arguments[2]);
    if (known != nullptr && known->lanes[0].bits < 32) return nullptr;
    const Expression* offset =
        known != nullptr ? b.U32(31) : b.Builtin(Op::kMin, {arguments[2], b.U32(31)});
    return b.Rebuild(call, {arguments[0], arguments[1], offset, arguments[3]});
  }

  // Without the second fence, an invocation need not read what it wrote itself. Without the first,
  // Apple's M1 lets the write overtake an earlier read, which may be among the write's operands.
  const Expression* Store(const ast::TextureCall& call) {
    if (call.operands.texture->type->access != ast::Access::kReadWrite) return nullptr;
    ast::TextureOperands operands = call.operands;
    ForEachOperand(operands, [&](const Expression*& operand) {
      if (operand->Has(ast::kReads)) operand = b.Once(operand);
    });
    const auto fence = [&] {
      return b.Intrinsic("$0.fence()", ast::kVoidType, {operands.texture}, ast::kWrites);
    };
    b.Evaluate(fence());
    b.Evaluate(b.Texture(call.op, call.type, operands));
    return fence();
  }
};

}  // namespace

void AddMetalBuiltins(transform::Context& context) { context.arena.New<MetalBuiltins>(context); }

}  // namespace umber::writer::msl
