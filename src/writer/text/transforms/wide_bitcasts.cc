// SPDX-License-Identifier: Apache-2.0
//
// HLSL and GLSL have no general bitcast of 64-bit types. Each lane goes by way of its two words.
//
//   bitcast<i64>(u)     =>   i64(u)
//   bitcast<vec2u>(u)   =>   vec2u(u32(u), u32(u >> 32))
//   bitcast<f64>(v)     =>   asdouble(v.x, v.y)   or   packDouble2x32(v)

#include "src/transform/transform.h"
#include "src/writer/text/transforms/transforms.h"

namespace umber::writer::text {
namespace {

using ast::Expression;
using ast::Op;
using ast::Type;
using ast::TypeKind;

class WideBitcasts final : public transform::Transform {
 public:
  explicit WideBitcasts(transform::Context& shared) : Transform(shared) { Want({Op::kBitcast}); }

  const Expression* RewriteExpression(const Expression& expression) override {
    const Expression* value = expression.As<ast::Call>().arguments[0];
    const Type* from = value->type;
    const Type* to = expression.type;
    const bool from_wide = from->Has(ast::kHas64Bits);
    const bool to_wide = to->Has(ast::kHas64Bits);
    if (!from_wide && !to_wide) return nullptr;
    if (from->rows == to->rows && from->IsInteger() && to->IsInteger())
      return b.Convert(to->scalar, value);

    value = b.Once(from_wide ? value : b.Bitcast(ast::WithScalar(from, TypeKind::kU32), value));
    const uint32_t count = std::min(from->rows, to->rows);
    const Expression* parts[4] = {};
    for (uint32_t i = 0; i < count; ++i) {
      parts[i] = from_wide ? Split(b.Part(value, i)) : b.Swizzle(value, i == 0 ? "xy" : "zw");
      if (to_wide) parts[i] = Join(to->scalar, b.Once(parts[i]));
    }
    const ast::Expressions all(parts, count);
    if (to_wide) return b.Construct(to, all);
    return b.Bitcast(to, b.Construct(ast::WithScalar(to, TypeKind::kU32), all));
  }

 private:
  bool IsHlsl() const { return context.capabilities.language == builtin::Language::kHlsl; }

  const Expression* Split(const Expression* lane) {
    constexpr const Type* kWords = ast::Shaped(TypeKind::kU32, 2);
    if (lane->type->IsInteger()) {
      const Expression* high = b.Binary(Op::kShiftRight, {lane, b.U32(32)});
      return b.Construct(kWords,
                         {b.Convert(TypeKind::kU32, lane), b.Convert(TypeKind::kU32, high)});
    }
    if (!IsHlsl()) return b.Intrinsic("unpackDouble2x32", kWords, {lane});
    const Expression* words = b.Var("words", kWords);
    b.Evaluate(b.Intrinsic("asuint($0, $1.x, $1.y)", ast::kVoidType, {lane, words}, ast::kWrites));
    return b.Load(words);
  }

  const Expression* Join(TypeKind scalar, const Expression* words) {
    if (scalar == TypeKind::kF64) {
      return b.Intrinsic(IsHlsl() ? "asdouble($0.x, $0.y)" : "packDouble2x32", ast::Shaped(scalar),
                         {words});
    }
    const auto word = [&](uint32_t i) { return b.Convert(TypeKind::kU64, b.Part(words, i)); };
    const Expression* high = b.Binary(Op::kShiftLeft, {word(1), b.U32(32)});
    return b.Convert(scalar, b.Binary(Op::kOr, {word(0), high}));
  }
};

}  // namespace

void AddWideBitcasts(transform::Context& context) {
  if (context.Uses(Extension::kShaderInt64) || context.Uses(Extension::kShaderF64)) {
    context.arena.New<WideBitcasts>(context);
  }
}

}  // namespace umber::writer::text
