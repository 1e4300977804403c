// SPDX-License-Identifier: Apache-2.0
//
// HLSL's atomics and size queries give their results through `out` parameters.
//
//   let x = atomicAdd(&a, 1);   =>   var old;  InterlockedAdd(a, 1, old);  let x = old;
//
//   textureNumLayers(t)         =>   fn size_of_t(level) {
//                                      var s;  t.GetDimensions(level, s.x, s.y, s.z, s.w);
//                                      return s;
//                                    }
//                                    size_of_t(0).z

#include <algorithm>

#include "src/transform/transform.h"
#include "src/writer/hlsl/transforms/transforms.h"
#include "src/writer/traits.h"

namespace umber::writer::hlsl {
namespace {

using ast::Expression;
using ast::kU32Type;
using ast::Op;

// Direct3D has no atomic load, store or subtraction. They are an OR with zero, an exchange, and the
// addition of the negated value.
std::string_view InterlockedName(Op op) {
  switch (op) {
    case Op::kAtomicAdd:
    case Op::kAtomicSub: return "InterlockedAdd";
    case Op::kAtomicMax: return "InterlockedMax";
    case Op::kAtomicMin: return "InterlockedMin";
    case Op::kAtomicAnd: return "InterlockedAnd";
    case Op::kAtomicLoad:
    case Op::kAtomicOr: return "InterlockedOr";
    case Op::kAtomicXor: return "InterlockedXor";
    case Op::kAtomicCompareExchangeWeak: return "InterlockedCompareExchange";
    default: return "InterlockedExchange";
  }
}

// Fills $2 with the width, the height, the depth or layers, and the levels or samples.
std::string_view GetDimensionsPattern(const ast::Type& texture, Arena& arena) {
  using enum ast::TextureDimension;
  const std::string_view extents = texture.dimension == k1d ? "$2.x"
                                   : texture.dimension == k2d || texture.dimension == kCube
                                       ? "$2.x, $2.y"
                                       : "$2.x, $2.y, $2.z";
  const bool multisampled = IsMultisampledTexture(texture);
  const bool has_levels = !multisampled && texture.texture != ast::TextureKind::kStorage;
  return arena.Concatenate({"$0.GetDimensions(", has_levels ? "$1, " : "", extents,
                            has_levels || multisampled ? ", $2.w)" : ")"});
}

class OutParameters final : public transform::Transform {
 public:
  explicit OutParameters(transform::Context& shared) : Transform(shared) {
    WantAll(transform::kAtomicOps);
    Want({Op::kBufferSize, Op::kTextureDimensions, Op::kTextureNumLayers, Op::kTextureNumLevels,
          Op::kTextureNumSamples});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    if (const auto* query = expression.If<ast::TextureCall>()) return TextureSize(*query);
    const auto& call = expression.As<ast::Call>();
    return call.op == Op::kBufferSize ? BufferSize(call.arguments[0]) : Atomic(call);
  }

 private:
  transform::Helper SizeHelper(const Expression* resource, const ast::Type* result) {
    const ast::Variable* variable = &transform::RootOf(resource);
    return {context.arena.Concatenate({"size_of_", variable->name}), result, variable};
  }

  // The index of an element of a binding array is a local, so no helper could name the element.
  const Expression* Measure(const Expression* resource, const ast::Type* type,
                            transform::Operands arguments,
                            absl::FunctionRef<const Expression*(ast::Expressions)> query) {
    if (transform::IsBindingElement(resource)) return query(arguments);
    return b.Call(SizeHelper(resource, type), arguments,
                  [&](ast::Expressions in) { b.Return(query(in)); });
  }

  const Expression* BufferSize(const Expression* buffer) {
    return Measure(buffer, kU32Type, {}, [&](ast::Expressions) {
      const Expression* size = b.Var("bytes", kU32Type);
      b.Evaluate(b.Intrinsic("$0.GetDimensions($1)", ast::kVoidType, {buffer, size}, ast::kWrites));
      return b.Load(size);
    });
  }

  const Expression* TextureSize(const ast::TextureCall& query) {
    const Expression* texture = query.operands.texture;
    const Expression* level = query.operands.level;
    level = level != nullptr ? b.Convert(ast::TypeKind::kU32, level) : b.U32(0);
    const ast::Type* all = ast::Shaped(ast::TypeKind::kU32, 4);
    const Expression* sizes = Measure(texture, all, {level}, [&](ast::Expressions in) {
      const Expression* size = b.Var("size", all, b.Zero(all));
      b.Evaluate(b.Intrinsic(GetDimensionsPattern(*texture->type, context.arena), ast::kVoidType,
                             {texture, in[0], size}, ast::kWrites));
      return b.Load(size);
    });
    if (query.op == Op::kTextureDimensions) {
      return b.Swizzle(sizes, std::string_view("xyz", query.type->rows));
    }
    return b.Swizzle(sizes, query.op == Op::kTextureNumLayers ? "z" : "w");
  }

  const Expression* Atomic(const ast::Call& call) {
    const Expression* place = call.arguments[0];
    const Expression* value = call.op == Op::kAtomicLoad ? b.Zero(call.type) : call.arguments[1];
    // These have no result. The printer names their value twice.
    if (call.op == Op::kAtomicStoreMin || call.op == Op::kAtomicStoreMax) {
      return b.Rebuild(call, {place, b.Once(value)});
    }
    // FXC wants a plain store to groupshared memory before any atomic, and zeroing is that store.
    const ast::Value* constant = ast::ValueOf(value);
    if (call.op == Op::kAtomicStore && place->space == ast::AddressSpace::kWorkgroup &&
        constant != nullptr && ast::IsZero(*constant)) {
      return b.Intrinsic("$0 = 0", ast::kVoidType, {place}, ast::kWrites);
    }
    if (call.op == Op::kAtomicSub) {
      const ast::Type* bits = Shaped(UnsignedOf(value->type->scalar));
      const Expression* negated = b.Binary(Op::kSubtract, {b.Zero(bits), b.Bitcast(bits, value)});
      value = b.Bitcast(value->type, negated);
    }
    const Expression* old = b.Var("old", value->type);
    if (call.op != Op::kAtomicCompareExchangeWeak) {
      Interlocked(call.op, place, "$2, $3", {value, old});
      return call.op == Op::kAtomicStore ? b.Nothing() : b.Load(old);
    }
    value = b.Once(value);
    Interlocked(call.op, place, "$2, $3, $4", {value, call.arguments[2], old});
    return b.Construct(call.type, {b.Load(old), b.Binary(Op::kEqual, {b.Load(old), value})});
  }

  // `pattern` spells `rest`, from $2 on. $1 is the place, or its offset in the buffer $0.
  void Interlocked(Op op, const Expression* place, std::string_view pattern,
                   transform::Operands rest) {
    const bool in_buffer = place->op == Op::kAtOffset;
    const Expression* operands[5] = {place, place};
    if (in_buffer) std::copy_n(place->As<ast::Call>().arguments.begin(), 2, operands);
    std::copy(rest.begin(), rest.end(), operands + 2);
    const std::string_view spelling = context.arena.Concatenate(
        {in_buffer ? "$0." : "", InterlockedName(op),
         in_buffer && place->type->Has(ast::kHas64Bits) ? "64" : "", "($1, ", pattern, ")"});
    b.Evaluate(b.Intrinsic(spelling, ast::kVoidType, ast::Expressions(operands, 2 + rest.size()),
                           ast::kWrites));
  }
};

}  // namespace

void AddOutParameters(transform::Context& context) { context.arena.New<OutParameters>(context); }

}  // namespace umber::writer::hlsl
