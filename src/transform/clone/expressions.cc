// SPDX-License-Identifier: Apache-2.0
//
// Clones expressions, so that none of them writes and no pointer is left.
//
//   let p = &a[i];               let value = i;
//   x = *p + f() + N;     =>     let value_1 = a[value];
//                                let value_2 = f();
//                                x = value_1 + value_2 + 64;

#include <algorithm>

#include "src/base/inlining.h"
#include "src/builtin/builtin.h"
#include "src/builtin/matrix_access.h"
#include "src/transform/clone/cloner.h"
#include "src/transform/dispatch.h"

namespace umber::transform {

using ast::EvaluationStage;
using ast::ExpressionKind;

const Expression* Cloner::Clone(const Expression* source) {
  if (source->stage == EvaluationStage::kOverride && specializer_ == nullptr) [[unlikely]] {
    return CloneOverrideExpression(source);
  }
  return Dispatch<&Cloner::CloneConstant, &Cloner::CloneName, &Cloner::CloneUnary,
                  &Cloner::CloneBinary, &Cloner::CloneIndex, &Cloner::CloneMember,
                  &Cloner::CloneNestedCall>(*this, *source);
}

const Expression* Cloner::CloneRoot(const Expression* source) {
  const auto* call = source->If<ast::Call>();
  if (call == nullptr || call->stage == EvaluationStage::kOverride) return Clone(source);
  return call->op == Op::kCall ? CloneCall(*call) : CloneBuiltin(*call);
}

const Expression* Cloner::CloneNestedCall(const ast::Call& call) {
  const Expression* clone = call.op == Op::kCall ? CloneCall(call) : CloneBuiltin(call);
  return clone->Has(ast::kWrites) ? b_.Once(clone) : clone;
}

const Expression* Cloner::CloneName(const ast::Identifier& name) {
  const ast::Declaration& declaration = *name.declaration;
  if (!declaration.module_scope) return locals_[declaration.id];
  if (const Expression* const* known = module_variables_.Find(&declaration)) return *known;
  return CloneModuleVariable(declaration.As<ast::ModuleVariable>());
}

// Most nodes come from this function, `CloneMember` and `CloneBinary`, so each takes in the
// builder's code. That is small, since the builder keeps its rare cases out of line.
UMBER_FLATTEN const Expression* Cloner::CloneUnary(const ast::Unary& unary) {
  const Expression* operand = Clone(unary.operand);
  b_.set_span(unary.span);
  if (unary.op == Op::kLoad) return operand->IsPlace() ? b_.Load(operand) : operand;
  const bool names_memory = unary.op == Op::kAddressOf || unary.op == Op::kIndirection;
  return names_memory ? operand : b_.Unary(unary.op, operand);
}

UMBER_FLATTEN const Expression* Cloner::CloneMember(const ast::Member& member) {
  const Expression* object = Clone(member.object);
  b_.set_span(member.span);
  return member.op == Op::kSwizzle ? b_.Swizzle(object, member.swizzle)
                                   : b_.Member(object, member.index);
}

UMBER_NOINLINE const Expression* Cloner::CloneOverrideExpression(const Expression* source) {
  const ast::Value* value = overrides_.Evaluate(source);
  b_.set_span(source->span);
  // After an error, any value of the type lets the search for more go on.
  if (value == nullptr) return b_.Let("failed", b_.Zero(source->type));
  return b_.Constant(value);
}

const Expression* Cloner::Sequence(const Expression* earlier, const Expression* later) {
  if (!later->Has(ast::kWrites)) [[likely]] {
    return earlier;
  }
  // A `discard` counts as a write, and may change who takes part in a collective operation.
  const bool may_change = earlier->Has(ast::kReads) || earlier->Has(ast::kCollective);
  return may_change ? b_.Once(earlier) : earlier;
}

ast::Expressions Cloner::CloneOperands(ast::Expressions sources) {
  const size_t mark = operands_.size();
  size_t sequenced = mark;
  for (const Expression* source : sources) {
    if (source->Has(ast::kWrites)) [[unlikely]] {
      for (; sequenced < operands_.size(); ++sequenced)
        operands_[sequenced] = Sequence(operands_[sequenced], source);
    }
    operands_.Push(Clone(source));
  }
  return operands_.list().subspan(mark);
}

// The resolver has made these checks with the operands that are const-expressions.
UMBER_NOINLINE void Cloner::CheckOverrideOperands(Op op, const Type* result, Operands sources,
                                                  Operands clones, Span span) {
  const auto is_override_sized = [](const Type* type) {
    return (type->Is(TypeKind::kPointer) ? type->element : type)->Has(ast::kOverrideSized);
  };
  if (std::none_of(sources.begin(), sources.end(), [&](const Expression* source) {
        return source->stage == EvaluationStage::kOverride || is_override_sized(source->type);
      })) {
    return;
  }
  const std::span<const Expression*> operands = context_.arena.Copy<const Expression*>(sources);
  for (size_t i = 0; i < operands.size(); ++i) {
    const Type* type = sources[i]->type;
    if (sources[i]->stage == EvaluationStage::kOverride) operands[i] = clones[i];
    if (!is_override_sized(type)) continue;
    auto* sized = context_.arena.New<ast::Unary>(*sources[i], sources[i]);
    sized->kind = ExpressionKind::kUnary;
    sized->type = type->Is(TypeKind::kPointer)
                      ? context_.lowered.types.Pointer(type->space, clones[i]->type, type->access)
                      : clones[i]->type;
    operands[i] = sized;
  }
  overrides_.evaluator().CheckOperands(op, result, operands, span);
}

const Expression* Cloner::CloneIndex(const ast::Index& index) {
  const Expression* object = Sequence(Clone(index.object), index.index);
  const Expression* position = Clone(index.index);
  if (has_overrides_)
    CheckOverrideOperands(Op::kIndex, index.type, {index.object, index.index}, {object, position},
                          index.span);

  // A buffer that is bound holds at least one element.
  const Interval valid = {0, std::max<int64_t>(object->type->count, 1) - 1};
  const bool in_range =
      ranges_.Of(position->kind == ExpressionKind::kConstant ? position : index.index)
          .Within(valid) ||
      (object->type->Has(ast::kRuntimeSized) && ranges_.IsBelowLength(index)) ||
      loop_test_.Covers(index, object);
  b_.set_span(index.span);
  return b_.Index({object, position}, in_range);
}

bool Cloner::WantsProof(Op op, const Type* type) const {
  if (!IsTracked(type)) return false;
  if (op == Op::kDivide || op == Op::kRemainder || op == Op::kShiftLeft || op == Op::kShiftRight)
    return true;
  return !context_.capabilities.signed_overflow_wraps && type->IsSigned() &&
         (op == Op::kAdd || op == Op::kSubtract || op == Op::kMultiply);
}

UMBER_FLATTEN const Expression* Cloner::CloneBinary(const ast::Binary& binary) {
  if (binary.op == Op::kLogicalAnd || binary.op == Op::kLogicalOr) return CloneShortCircuit(binary);
  const Expression* left = Sequence(Clone(binary.left), binary.right);
  const Expression* right = Clone(binary.right);
  if (has_overrides_)
    CheckOverrideOperands(binary.op, binary.type, {binary.left, binary.right}, {left, right},
                          binary.span);
  const bool safe = WantsProof(binary.op, binary.type) && IsProvenSafe(binary, left, right);
  b_.set_span(binary.span);
  return b_.Binary(binary.op, {left, right}, safe);
}

UMBER_NOINLINE bool Cloner::IsProvenSafe(const ast::Binary& binary, const Expression* left,
                                         const Expression* right) {
  // A sum that had to be made to wrap may have any value, so a longer one is not worth analyzing.
  if (left->op == Op::kBitcast && (binary.op == Op::kAdd || binary.op == Op::kSubtract))
    return false;
  return RangeAnalysis::IsSafe(
      binary.op, binary.type, ranges_.Of(binary.left),
      ranges_.Of(right->kind == ExpressionKind::kConstant ? right : binary.right));
}

//   a && f()   =>   var value = a;  if value { let value_1 = f(); value = value_1; }
UMBER_NOINLINE const Expression* Cloner::CloneShortCircuit(const ast::Binary& binary) {
  const bool is_and = binary.op == Op::kLogicalAnd;
  const Expression* left = Clone(binary.left);
  if (const ast::Value* known = ValueOf(left)) {
    if (known->lanes[0].AsBool() == is_and) return Clone(binary.right);
    // An override guards only an override-expression from pipeline-creation errors.
    if (binary.left->stage == EvaluationStage::kOverride &&
        binary.stage == EvaluationStage::kRuntime)
      b_.Block([&] { Clone(binary.right); });
    return left;
  }

  const size_t mark = b_.BeginBlock();
  const Expression* right = Clone(binary.right);
  b_.set_span(binary.span);
  if (b_.BeginBlock() == mark) return b_.Binary(binary.op, {left, right});

  const ast::Block* before_right = b_.EndBlock(mark);
  const Expression* result = b_.Var("value", ast::kBoolType, left);
  b_.If(is_and ? b_.Load(result) : b_.Unary(Op::kNot, b_.Load(result)), [&] {
    b_.Splice(before_right->statements);
    b_.Store({result, right});
  });
  return b_.Load(result);
}

const Expression* Cloner::CloneBuiltin(const ast::Call& call) {
  const size_t mark = operands_.size();
  const ast::Expressions arguments = CloneOperands(call.arguments);
  b_.set_span(call.span);

  const Expression* result = nullptr;
  if (call.op == Op::kConstruct) {
    result = arguments.empty() ? b_.Zero(call.type) : b_.Construct(call.type, arguments);
  } else if (call.op == Op::kConvert) {
    result = arguments[0]->type == call.type ? arguments[0]
                                             : b_.Convert(call.type->scalar, arguments[0]);
  } else {
    if (has_overrides_)
      CheckOverrideOperands(call.op, call.type, call.arguments, arguments, call.span);
    if (call.op == Op::kBitcast) {
      result = b_.Bitcast(call.type, arguments[0]);
    } else if (call.op == Op::kArrayLength) {
      result = context_.lengths.Of(arguments[0]);
    } else if (builtin::Has(call.op, builtin::kTexture)) {
      result = b_.Texture(call.op, call.type, builtin::TextureOperandsOf(call.op, arguments));
    } else if (!arguments.empty() && arguments[0]->type->Is(TypeKind::kBuffer)) {
      result = CloneBufferBuiltin(call, arguments);
    } else if (call.op == Op::kSubgroupMatrixLoad || call.op == Op::kSubgroupMatrixStore) {
      result = CloneMatrixAccess(call, arguments);
    } else {
      result = b_.Builtin(call.op, call.type, arguments);
    }
  }
  operands_.Truncate(mark);
  return result;
}

//   subgroupMatrixStore<col_major>(&a, i, m, n)   =>   subgroupMatrixStore(a, i, n, true, m)
const Expression* Cloner::CloneMatrixAccess(const ast::Call& call, ast::Expressions arguments) {
  auto access = builtin::MatrixAccess::Of(call, *context_.lowered.source.symbols);
  if (has_overrides_) {
    if (access.offset->stage == EvaluationStage::kOverride) access.offset = arguments[1];
    if (access.stride->stage == EvaluationStage::kOverride) access.stride = arguments.back();
    access.array = arguments[0]->type;
    access.Check(context_.diagnostics);
  }
  const Expression* operands[] = {arguments[0], b_.Convert(TypeKind::kU32, arguments[1]),
                                  b_.Convert(TypeKind::kU32, arguments.back()),
                                  b_.Bool(access.is_column_major), arguments[2]};
  const size_t count = call.op == Op::kSubgroupMatrixLoad ? 4 : 5;
  return b_.Builtin(call.op, call.type, ast::Expressions(operands, count));
}

//   bufferView<T>(&v, n)   =>   view<T>(v, n & ~(align - 1), length - offset)
//
// An invalid view needs no more care here: each word that it touches is kept within the buffer.
const Expression* Cloner::CloneBufferBuiltin(const ast::Call& call, ast::Expressions arguments) {
  const Expression* buffer = arguments[0];
  const Expression* root = WholeBuffer(buffer);
  const auto length = [&] {
    return buffer->type->count != 0 ? b_.U32(buffer->type->count)
                                    : b_.Builtin(Op::kBufferSize, ast::kU32Type, {root});
  };
  if (call.op == Op::kBufferLength) return b_.AtRunTime("length", length());

  const Type* type = call.type->element;
  uint32_t align = type->align;
  if (root->space == AddressSpace::kUniform && type->IsAggregate() &&
      !context_.lowered.source.allowed.Has(Extension::kUniformBufferStandardLayout)) {
    align = std::max(align, 16U);
  }
  const Expression* offset = b_.Convert(TypeKind::kU32, arguments[1]);
  const ast::Value* known =
      call.arguments[1]->stage == EvaluationStage::kOverride ? ValueOf(arguments[1]) : nullptr;
  // The evaluator has checked the type's own alignment.
  if (known != nullptr && known->lanes[0].bits % type->align == 0 &&
      known->lanes[0].bits % align != 0) {
    context_.diagnostics.Error(call.arguments[1]->span, "invalid-buffer-view",
                               "in a uniform buffer, the offset of '{}' must be a multiple of 16",
                               type);
  }
  const uint32_t mask = ~(align - 1);
  offset = ValueOf(offset) != nullptr ? b_.U32(ValueOf(offset)->lanes[0].bits & mask)
                                      : b_.Once(b_.Binary(Op::kAnd, {offset, b_.U32(mask)}));

  const Expression* size = b_.U32(0);
  if (type->Has(ast::kRuntimeSized)) {
    const Expression* whole = b_.Once(length());
    size = b_.Binary(Op::kSubtract, {whole, b_.Builtin(Op::kMin, {offset, whole})});
    if (call.op == Op::kBufferArrayView)
      size = b_.Builtin(Op::kMin, {b_.Convert(TypeKind::kU32, arguments[2]), size});
  }
  return b_.Reinterpret(Op::kView, type, {root, offset, size});
}

}  // namespace umber::transform
