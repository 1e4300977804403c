// SPDX-License-Identifier: Apache-2.0
//
// Keeps a subgroup matrix within its array: a load that does not fit gives zeros, and a store does
// nothing. The operands are uniform, so the whole subgroup takes one side of the test.
//
//   subgroupMatrixLoad(a, i, n)   =>   var matrix = T();
//                                      if n <= 145 & i <= 1016 - n * 7 {
//                                        matrix = subgroupMatrixLoad(a, i, n);
//                                      }
//
// It also clamps a scalar to the range of 8-bit components.

#include <algorithm>

#include "src/builtin/matrix_access.h"
#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

class SubgroupMatrices final : public Transform {
 public:
  explicit SubgroupMatrices(Context& shared) : Transform(shared) {
    WantAll(kMatrixOps);
    Want({Op::kConstruct});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    const auto& call = expression.As<ast::Call>();
    if (call.op == Op::kConstruct && !call.type->Is(TypeKind::kSubgroupMatrix)) return nullptr;
    if (!builtin::IsNative(Op::kSubgroupMatrixLoad, context.capabilities.language)) {
      context.Refuse(call.span, "subgroup matrices");
    }
    if (call.op == Op::kSubgroupMatrixLoad || call.op == Op::kSubgroupMatrixStore)
      return Guard(call);
    const Expression* scalar = call.arguments.back();
    if (!scalar->type->IsScalar() || call.type->element->IsScalar()) return nullptr;
    scalar = ClampToByte(scalar);
    return call.op == Op::kConstruct ? b.Rebuild(call, {scalar})
                                     : b.Rebuild(call, {call.arguments[0], scalar});
  }

 private:
  const Expression* ClampToByte(const Expression* value) {
    const Type* type = value->type;
    const double least = type->IsSigned() ? -128 : 0;
    return b.Builtin(Op::kClamp, {value, b.Number(type, least), b.Number(type, least + 255)});
  }

  const Expression* Guard(const ast::Call& original) {
    const Expression* array = original.arguments[0];
    // No target defines the padding of a vec3 in workgroup memory. An array that is a whole
    // variable of a fixed size has become words, and so does not come here.
    if (array->space == AddressSpace::kWorkgroup && array->type->element->rows == 3) {
      context.Refuse(
          original.span,
          "subgroup matrices in a workgroup array of vec3 that is nested, or sized by an override");
    }
    if (context.options.disable_robustness) return nullptr;
    const std::span<const Expression*> operands = context.arena.Copy(original.arguments);
    for (const Expression*& operand : operands) operand = b.Once(operand);
    ast::Call call = original;
    call.arguments = operands;
    const Expression* fits = Fits(operands[0], builtin::MatrixAccess::OfLowered(call));
    const auto access = [&] { return b.Rebuild(original, ast::Expressions(operands)); };
    if (fits == nullptr) return access();
    if (call.op == Op::kSubgroupMatrixStore) {
      b.If(fits, [&] { b.Evaluate(access()); });
      return b.Nothing();
    }
    const Expression* matrix = b.Var("matrix", call.type, b.Zero(call.type));
    b.If(fits, [&] { b.Store({matrix, access()}); });
    return b.Load(matrix);
  }

  const Expression* LengthOf(const Expression* array) {
    if (array->type->count != 0) return b.U32(array->type->count);
    if (const Expression* count = array->type->override_count)
      return b.Convert(TypeKind::kU32, count);
    return b.Let("length", b.Builtin(Op::kArrayLength, ast::kU32Type, {array}));
  }

  // The test that the access fits in the array, or null if it is known to fit. A difference or
  // product below can wrap only if an earlier test fails.
  const Expression* Fits(const Expression* array, const builtin::MatrixAccess& access) {
    const Expression* length = LengthOf(array);
    const Expression* line = b.U32(access.line_length());
    const Expression* gaps = b.U32(access.lines() - 1);
    const Expression* room = Fold(Op::kSubtract, {length, line});
    const Expression* fits = nullptr;
    const auto at_most = [&](Pair operands) {
      const Expression* test = Fold(Op::kLessEqual, operands);
      if (ValueOf(test) != nullptr && ValueOf(test)->lanes[0].AsBool()) return;
      fits = fits == nullptr ? test : b.Binary(Op::kAnd, {fits, test});
    };
    at_most({line, length});
    if (!access.lines_may_overlap) at_most({line, access.stride});
    if (access.lines() > 1) at_most({access.stride, Fold(Op::kDivide, {room, gaps})});
    at_most(
        {access.offset, Fold(Op::kSubtract, {room, Fold(Op::kMultiply, {access.stride, gaps})})});
    return fits;
  }

  // An operation on u32, which is done now if it can be.
  const Expression* Fold(Op op, Pair operands) {
    const ast::Value* left = ValueOf(operands.first);
    const ast::Value* right = ValueOf(operands.second);
    if (left == nullptr || right == nullptr) return b.Binary(op, operands, kProvenSafe);
    const uint64_t x = left->lanes[0].bits;
    const uint64_t y = right->lanes[0].bits;
    if (op == Op::kLessEqual) return b.Bool(x <= y);
    return b.U32(op == Op::kSubtract ? x - y : op == Op::kMultiply ? x * y : x / y);
  }
};

}  // namespace

void AddSubgroupMatrices(Context& context) {
  if (context.Uses(Extension::kSubgroupMatrix)) context.arena.New<SubgroupMatrices>(context);
}

}  // namespace umber::transform
