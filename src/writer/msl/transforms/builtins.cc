// SPDX-License-Identifier: Apache-2.0
//
// The builtins for which Metal needs a variable, or a second statement.
//
//   atomicCompareExchangeWeak(&a, e, v)    var old_value = e;
//                                          let exchanged = compare_exchange(&a, &old_value, v);
//                                          ... result(old_value, exchanged)
//
//   textureStore(read_write, ...)          textureStore(read_write, ...);
//                                          read_write.fence();
//
//   textureDimensions(t, f(x))             let level = f(x);
//                                          ... textureDimensions(t, level)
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
          Op::kTextureStore});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    switch (expression.op) {
      case Op::kFrexp:
      case Op::kModf: return text::SplitCall(b, expression.As<ast::Call>());
      case Op::kTextureDimensions: return Dimensions(expression.As<ast::TextureCall>());
      case Op::kTextureStore: return Store(expression.As<ast::TextureCall>());
      default: return CompareExchange(expression.As<ast::Call>());
    }
  }

 private:
  const Expression* CompareExchange(const ast::Call& call) {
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

  // Without a fence, an invocation need not read what it wrote itself.
  const Expression* Store(const ast::TextureCall& call) {
    const Expression* texture = call.operands.texture;
    if (texture->type->access != ast::Access::kReadWrite) return nullptr;
    b.Evaluate(b.Keep(call));
    return b.Intrinsic("$0.fence()", ast::kVoidType, {texture}, ast::kWrites);
  }
};

}  // namespace

void AddMetalBuiltins(transform::Context& context) { context.arena.New<MetalBuiltins>(context); }

}  // namespace umber::writer::msl
