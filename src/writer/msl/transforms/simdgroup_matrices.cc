// SPDX-License-Identifier: Apache-2.0
//
// Metal's functions on matrices give their results through a parameter, and none takes a scalar.
//
//   subgroupMatrixLoad(a, i, n, true)   =>   var m;  simdgroup_load(m, &a[i], n, ulong2(0), true);
//   subgroupMatrixScalarMultiply(m, s)  =>   var r;  simdgroup_multiply(r, m, diagonal(s));
//   subgroupMatrixScalarAdd(m, s)       =>   var r;  simdgroup_multiply_accumulate(
//                                                r, m, diagonal(1), filled(s));

#include "src/builtin/matrix_access.h"
#include "src/transform/transform.h"
#include "src/writer/msl/transforms/transforms.h"

namespace umber::writer::msl {
namespace {

using ast::Expression;
using ast::Op;

class SimdgroupMatrices final : public transform::Transform {
 public:
  explicit SimdgroupMatrices(transform::Context& shared) : Transform(shared) {
    WantAll(transform::kMatrixOps);
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    const auto& call = expression.As<ast::Call>();
    const ast::Expressions in = call.arguments;
    if (call.op == Op::kSubgroupMatrixStore) return Access("simdgroup_store", in.back(), call);
    const Expression* result = b.Var("matrix", call.type);
    if (call.op == Op::kSubgroupMatrixLoad) {
      b.Evaluate(Access("simdgroup_load", result, call));
    } else if (in[0]->type->element != call.type->element) {
      context.Refuse(call.span, "product whose components differ from those of its operands");
    } else if (call.op == Op::kSubgroupMatrixMultiply) {
      Multiply({result, in[0], in[1]});
    } else if (call.op == Op::kSubgroupMatrixMultiplyAccumulate) {
      Multiply({result, in[0], in[1], in[2]});
    } else if (call.op == Op::kSubgroupMatrixScalarMultiply) {
      Multiply({result, in[0], Diagonal(call.type, in[1])});
    } else {
      const Expression* addend =
          call.op == Op::kSubgroupMatrixScalarAdd ? in[1] : b.Unary(Op::kNegate, in[1]);
      Multiply({result, in[0], Diagonal(call.type, b.Number(addend->type, 1)),
                b.Construct(call.type, {addend})});
    }
    return b.Load(result);
  }

 private:
  const Expression* Diagonal(const ast::Type* type, const Expression* value) {
    return b.Intrinsic("$T($0)", type, {value});
  }

  void Multiply(transform::Operands operands) {
    b.Evaluate(
        b.Intrinsic(operands.size() == 3 ? "simdgroup_multiply" : "simdgroup_multiply_accumulate",
                    ast::kVoidType, operands, ast::kWrites | ast::kCollective));
  }

  // Metal counts the stride in components, and takes a pointer to them.
  const Expression* Access(std::string_view function, const Expression* matrix,
                           const ast::Call& call) {
    const auto access = builtin::MatrixAccess::OfLowered(call);
    const Expression* first = b.Index({call.arguments[0], access.offset}, transform::kProvenSafe);
    const ast::Type* component = access.matrix->element;
    if (!component->IsFloat()) context.Refuse(call.span, "subgroup matrices of integers");
    const uint64_t per_element = access.array->stride() / component->size;
    const Expression* stride = per_element == 1
                                   ? access.stride
                                   : b.Binary(Op::kMultiply, {access.stride, b.U32(per_element)});
    const std::string_view space = first->space == ast::AddressSpace::kWorkgroup ? "threadgroup "
                                   : CanWrite(first->access)                     ? "device "
                                                                                 : "const device ";
    const std::string_view pattern = context.arena.Concatenate(
        {function, "($0, reinterpret_cast<", space, ast::InfoOf(component->kind).msl,
         "*>(&$1), $2, ulong2(0), $3)"});
    return b.Intrinsic(pattern, ast::kVoidType, {matrix, first, stride, call.arguments[3]},
                       ast::kWrites | ast::kCollective);
  }
};

}  // namespace

void AddSimdgroupMatrices(transform::Context& context) {
  if (context.Uses(Extension::kSubgroupMatrix)) context.arena.New<SimdgroupMatrices>(context);
}

}  // namespace umber::writer::msl
