// SPDX-License-Identifier: Apache-2.0
//
// Operators and conversions. Two things differ from WGSL throughout. The opcode says whether
// integers are signed, whatever their types. And what SPIR-V leaves undefined is an error in a
// const-expression, so such operands are put in a `let`:
//
//   OpUDiv %int %x %int_0   →   let v0 = 0u;  i32(u32(x) / v0)
#include <algorithm>
#include <cmath>

#include "src/reader/spirv/translate/translator.h"

namespace umber::reader::spirv {
namespace {

bool IsIntegerKind(TypeKind scalar) { return Shaped(scalar)->IsInteger(); }

// The operand of a conversion between signed and unsigned, if `node` is one and that is a local.
Node* BeforeConversion(Node* node) {
  if (node->kind != Node::kConstruct || node->count != 1) return nullptr;
  Node* operand = node->operand();
  if (operand->kind != Node::kLocal || operand->local->form == nullptr) return nullptr;
  const ast::Type* from = operand->local->form->shape;
  const ast::Type* to = node->form->shape;
  const bool keeps_bits = from != nullptr && to != nullptr && from != to &&
                          from->scalar < TypeKind::kI64 && to->scalar < TypeKind::kI64 &&
                          from->rows == to->rows && from->IsInteger() && to->IsInteger();
  return keeps_bits ? operand : nullptr;
}

}  // namespace

// The values of a constant scalar or vector, repeated to fill `lanes`.
bool Translator::LanesOf(const Node* node, double (&lanes)[4]) {
  if (node->kind != Node::kLiteral && node->kind != Node::kConstruct) return false;
  for (uint32_t i = 0; i < 4; ++i) {
    lanes[i] = 0;
    if (node->kind == Node::kConstruct && node->count == 0) continue;
    const Node* part = node->count == 0 ? node : node->operand(std::min(i, node->count - 1));
    if (part->kind != Node::kLiteral) return false;
    const ast::Value& value = *part->literal;
    const ast::Type* shape = node->count == 0 ? value.type : node->form->shape;
    if (shape == nullptr || shape->scalar != value.type->scalar) return false;
    lanes[i] =
        shape->IsFloat() ? value.lanes[0].AsFloat() : static_cast<double>(value.lanes[0].AsInt());
  }
  return true;
}

Node* Translator::Convert(Node* node, const ast::Type* from, TypeKind to) {
  if (from->scalar == to) return node;
  if (from->columns != 1) module_.Invalid("an operand must be a scalar or a vector");
  Form* form = forms_.OfValue(WithScalar(from, to));
  if (!from->IsInteger() || !IsIntegerKind(to)) {
    // An override-expression may not overflow, and hosts pass the greatest f32 for "no bound".
    if (body_ == nullptr && to == TypeKind::kF16 && from->IsFloat())
      node = Builtin(Op::kClamp, {node, Splat(from, -ast::kMaxF16), Splat(from, ast::kMaxF16)});
    Node* conversion = Construct(form, {node});
    return to == TypeKind::kF16 || from->scalar == TypeKind::kF64 ? Unfolded(conversion)
                                                                  : conversion;
  }
  if (from->Has(ast::kHas64Bits) || form->shape->Has(ast::kHas64Bits))
    return Construct(form, {node});
  if (Node* original = BeforeConversion(Origin(node))) return original;
  double lanes[4];
  if (!LanesOf(node, lanes)) return Construct(form, {node});
  Node* parts[4];
  const uint32_t count = std::clamp(node->count, 1U, 4U);
  for (uint32_t i = 0; i < count; ++i) {
    parts[i] = Scalar(Shaped(to), static_cast<uint32_t>(static_cast<int64_t>(lanes[i])));
  }
  return from->IsScalar() ? parts[0] : Construct(form, {parts, count});
}

Node* Translator::As(uint32_t id, TypeKind scalar) {
  const Value& value = Numeric(id);
  const ast::Type* shape = value.type->shape;
  Node* node = Convert(value.node, shape, scalar);
  const uint32_t bits = value.type->narrow_bits;
  const bool changes_sign = bits != 0 && scalar != shape->scalar && IsIntegerKind(scalar);
  return changes_sign ? Narrowed(node, WithScalar(shape, scalar), bits) : node;
}

// Keeps WGSL from evaluating an operation that could overflow, or leave its domain.
Node* Translator::Unfolded(Node* operation) {
  if (!operation->is_known || operation->count == 0 || body_ == nullptr) return operation;
  operation->first_operand[0] = Hide(operation->operand(), nullptr);
  operation->is_known = false;
  return operation;
}

// For an operand whose range WGSL checks if it knows the value.
Node* Translator::Within(Node* operand, double least, double most) {
  double lanes[4];
  const auto fits = [&](double lane) { return lane >= least && lane <= most; };
  return LanesOf(operand, lanes) && std::ranges::all_of(lanes, fits) ? operand
                                                                     : Hide(operand, nullptr);
}

// SPIR-V makes a vector of a scalar operand, which WGSL has no need of.
void Translator::FloatOperation(Instruction in, Op op) {
  const Value* const values[] = {&Numeric(in[3]), &Numeric(in[4])};
  Node* operands[] = {values[0]->node, values[1]->node};
  for (const size_t i : {1U, 0U}) {
    if (!values[0]->type->IsVector() || !values[1]->type->IsVector()) break;
    if (Origin(operands[i])->kind != Node::kConstruct) continue;
    Component parts[4];
    const ast::Type* shape = values[i]->type->shape;
    ComponentsOf(operands[i], shape, parts);
    if (!IsSplat({parts, shape->rows})) continue;
    operands[i] = Gather(shape->scalar, {parts, 1});
    break;
  }
  SetResult(in, Unfolded(Binary(op, operands[0], operands[1])));
}

// For the operators that give the same bits for either signedness.
void Translator::IntegerOperation(Instruction in, Op op) {
  TypeKind scalar = ResultShape(in)->scalar;
  if (const Node* right = Numeric(in[4]).node; right->kind == Node::kLiteral) {
    // DXC masks even a constant count of a shift.
    if (Node* folded = Folded(in.op(), types_[in[1]], in[3], in[4])) return SetResult(in, folded);
    // This is how glslang converts a specialization constant.
    if (op == Op::kAdd && right->literal->lanes[0].bits == 0)
      return SetResult(in, As(in[3], scalar));
  }
  const auto was_converted = [&](uint32_t id) {
    return BeforeConversion(Origin(Numeric(id).node)) != nullptr;
  };
  const auto is_free = [&](uint32_t id) {
    return was_converted(id) || Numeric(id).node->kind != Node::kLocal;
  };
  if (Numeric(in[3]).type->shape->scalar == scalar && is_free(in[3]) && is_free(in[4]) &&
      (was_converted(in[3]) || was_converted(in[4]))) {
    scalar = scalar == TypeKind::kI32 ? TypeKind::kU32 : TypeKind::kI32;
  }
  Node* left = As(in[3], scalar);
  SetResult(in, Binary(op, left, As(in[4], scalar)), scalar);
}

void Translator::Divide(Instruction in, Op op, TypeKind sign) {
  const TypeKind scalar = AsWideAs(Numeric(in[3]).type->shape, sign);
  const ast::Type* shape = WithScalar(Numeric(in[3]).type->shape, scalar);
  Node* left = As(in[3], scalar);
  Node* right = As(in[4], scalar);
  double lanes[4];
  const bool is_literal = LanesOf(right, lanes);
  const bool is_safe = is_literal && std::ranges::count(lanes, 0) == 0;
  if (body_ == nullptr && !is_safe) {
    // This is evaluated when a pipeline is made, even if no code that runs needs it.
    Node* one = Splat(shape, 1);
    right = shape->IsSigned()
                ? Builtin(Op::kSelect, {right, one, Binary(Op::kEqual, right, Splat(shape, 0))})
                : Builtin(Op::kMax, {right, one});
  } else if (!is_safe) {
    right = Hide(right, nullptr);
  }
  Node* result = nullptr;
  if (in.op() != spv::OpSMod) {
    result = Binary(op, left, right);
    if (is_safe && std::ranges::count(lanes, -1) != 0) result = Unfolded(result);
  } else if (body_ != nullptr) {
    result = CallHelper(HelperKind::kSignedModulo, shape, {left, right});
  } else {
    Node* rest = Binary(op, left, right);
    Node* differs = Binary(
        Op::kLess, Binary(Op::kMultiply, Builtin(Op::kSign, {rest}), Builtin(Op::kSign, {right})),
        Splat(shape, 0));
    result = Builtin(Op::kSelect, {rest, Binary(Op::kAdd, rest, right), differs});
  }
  SetResult(in, result, scalar);
}

void Translator::Shift(Instruction in, Op op, std::optional<TypeKind> fixed) {
  const ast::Type* shape = ResultShape(in);
  const TypeKind scalar = AsWideAs(shape, fixed.value_or(shape->scalar));
  const double last_bit = shape->Has(ast::kHas64Bits) ? 63 : 31;
  Node* value = As(in[3], scalar);
  Node* count = Within(As(in[4], TypeKind::kU32), 0, last_bit);
  if (body_ != nullptr) {
    Node* result = Binary(op, value, count);
    return SetResult(in, op == Op::kShiftLeft ? Unfolded(result) : result, scalar);
  }
  // An override-expression may not shift bits out to the left, but its product may wrap.
  const ast::Type* words = WithScalar(Numeric(in[4]).type->shape, TypeKind::kU32);
  count = Binary(Op::kAnd, count, Splat(words, last_bit));
  if (op != Op::kShiftLeft) return SetResult(in, Binary(op, value, count), scalar);
  const ast::Type* own = WithScalar(shape, ast::UnsignedOf(scalar));
  SetResult(in,
            Binary(Op::kMultiply, value, Convert(Binary(op, Splat(own, 1), count), own, scalar)),
            scalar);
}

void Translator::Compare(Instruction in, Op op, std::optional<TypeKind> fixed) {
  const Value& first = Numeric(in[3]);
  const ast::Type* shape = (first.node->kind == Node::kLocal ? first : Numeric(in[4])).type->shape;
  const TypeKind scalar = fixed ? AsWideAs(shape, *fixed) : shape->scalar;
  Node* left = As(in[3], scalar);
  Node* result = Binary(op, left, As(in[4], scalar));
  result->compares_integers = true;
  SetResult(in, result);
}

// WGSL's `!=` is unordered, and its other comparisons are ordered. An unordered comparison comes
// with the opposite `op`.
void Translator::CompareFloats(Instruction in, Op op, bool is_ordered) {
  Node* left = Numeric(in[3]).node;
  Node* right = Numeric(in[4]).node;
  Node* result = op == Op::kNotEqual ? Binary(Op::kOr, Binary(Op::kLess, left, right),
                                              Binary(Op::kGreater, left, right))
                                     : Binary(op, left, right);
  SetResult(in, is_ordered ? result : Unary(Op::kNot, result));
}

void Translator::Logical(Instruction in, Op scalar_op, Op vector_op) {
  const Value& left = Numeric(in[3]);
  SetResult(in,
            Binary(left.type->IsVector() ? vector_op : scalar_op, left.node, Numeric(in[4]).node));
}

// HLSL's matrices are row-major, and `v * transpose(m)` is `m * v`.
void Translator::Multiply(Instruction in) {
  Node* left = Numeric(in[3]).node;
  Node* right = Numeric(in[4]).node;
  const auto transposed = [](Node* node) {
    const Node* origin = Origin(node);
    return origin->kind == Node::kBuiltin && origin->op == Op::kTranspose ? origin->operand()
                                                                          : nullptr;
  };
  Node* first = in.op() == spv::OpVectorTimesMatrix ? left : transposed(left);
  Node* second = in.op() == spv::OpMatrixTimesVector ? right : transposed(right);
  if (first == nullptr || second == nullptr)
    return SetResult(in, Unfolded(Binary(Op::kMultiply, left, right)));
  Node* product = Unfolded(Binary(Op::kMultiply, second, first));
  if (in.op() != spv::OpMatrixTimesMatrix) return SetResult(in, product);
  const ast::Type* shape = ResultShape(in);
  if (shape->columns == 1) module_.Invalid("the result must be a matrix");
  SetResult(in, Builtin(Op::kTranspose,
                        {Keep(product, Shaped(shape->scalar, shape->columns, shape->rows))}));
}

void Translator::OuterProduct(Instruction in) {
  const Value& row = Numeric(in[4]);
  const Type* type = types_.Numeric(ResultShape(in));
  if (row.type->count != type->count) module_.Invalid("the result does not fit the operands");
  const auto column = [&](Node* index) {
    return Keep(
        Unfolded(Binary(Op::kMultiply, Numeric(in[3]).node, PartOf(row.node, row.type, index))),
        type->element);
  };
  SetResult(in, Assemble(type, column, false));
}

void Translator::ConvertNumber(Instruction in, std::optional<TypeKind> from,
                               std::optional<TypeKind> to) {
  const ast::Type* operand = Numeric(in[3]).type->shape;
  const TypeKind source = from ? AsWideAs(operand, *from) : operand->scalar;
  const TypeKind target = to ? AsWideAs(ResultShape(in), *to) : ResultShape(in)->scalar;
  Node* value = As(in[3], source);
  SetResult(in, Convert(value, WithScalar(operand, source), target), target);
}

// The bits are tested, since WGSL may assume that `x != x` is false.
void Translator::Classify(Instruction in) {
  RefuseWide(Numeric(in[3]).type);
  const ast::Type* words = WithScalar(Numeric(in[3]).type->shape, TypeKind::kU32);
  Node* bits = NewNode(Node::kBitcast, Op::kNone, {As(in[3], TypeKind::kF32)});
  bits->form = forms_.OfValue(words);
  SetResult(in, Binary(in.op() == spv::OpIsNan ? Op::kGreater : Op::kEqual,
                       Binary(Op::kAnd, bits, Splat(words, 0x7FFFFFFF)), Splat(words, 0x7F800000)));
}

void Translator::BitField(Instruction in) {
  RefuseWide(Numeric(in[3]).type);
  const bool inserts = in.op() == spv::OpBitFieldInsert;
  const TypeKind scalar = inserts                              ? ResultShape(in)->scalar
                          : in.op() == spv::OpBitFieldSExtract ? TypeKind::kI32
                                                               : TypeKind::kU32;
  Node* base = As(in[3], scalar);
  Node* offset = As(in[inserts ? 5 : 4], TypeKind::kU32);
  Node* count = As(in[inserts ? 6 : 5], TypeKind::kU32);
  double lanes[4];
  if (offset->is_known) count = Within(count, 0, LanesOf(offset, lanes) ? 32 - lanes[0] : -1);
  SetResult(in,
            inserts ? Builtin(Op::kInsertBits, {base, As(in[4], scalar), offset, count})
                    : Builtin(Op::kExtractBits, {base, offset, count}),
            scalar);
}

// The sums, differences and products that have a second word.
void Translator::ExtendedArithmetic(Instruction in) {
  RefuseNarrow(Numeric(in[3]).type);
  RefuseWide(Numeric(in[3]).type);
  const ast::Type* shape = Numeric(in[3]).type->shape;
  const ast::Type* words = WithScalar(shape, TypeKind::kU32);
  Node* a = Keep(As(in[3], TypeKind::kU32), words);
  Node* b = Keep(As(in[4], TypeKind::kU32), words);
  const Op op = in.op() == spv::OpIAddCarry    ? Op::kAdd
                : in.op() == spv::OpISubBorrow ? Op::kSubtract
                                               : Op::kMultiply;
  Node* low = Keep(Binary(op, a, b), words);
  Node* high = op == Op::kMultiply
                   ? CallHelper(HelperKind::kMultiplyHigh, words, {a, b})
                   : Construct(forms_.OfValue(words), {op == Op::kAdd ? Binary(Op::kLess, low, a)
                                                                      : Binary(Op::kLess, a, b)});
  if (in.op() == spv::OpSMulExtended) {
    // A negative factor is 2^32 less than the same bits without a sign.
    const auto if_negative = [&](Node* tested, Node* other) {
      return Binary(Op::kMultiply, Binary(Op::kShiftRight, tested, Splat(words, 31)), other);
    };
    high = Binary(Op::kSubtract, Binary(Op::kSubtract, high, if_negative(a, b)), if_negative(b, a));
  }
  Node* first = Keep(Convert(low, words, shape->scalar), shape);
  Node* second = Keep(Convert(Keep(high, words), words, shape->scalar), shape);
  SetResult(in, Construct(forms_.OfValue(types_[in[1]]), {first, second}));
}

void Translator::IntegerDot(Instruction in) {
  const bool accumulates = in.op() >= spv::OpSDotAccSat;
  const uint32_t op = accumulates ? in.op() - (spv::OpSDotAccSat - spv::OpSDot) : in.op();
  const TypeKind scalar = op == spv::OpUDot ? TypeKind::kU32 : TypeKind::kI32;
  const bool is_packed = !Numeric(in[3]).type->IsVector();
  Node* a = As(in[3], is_packed ? TypeKind::kU32 : scalar);
  Node* b = As(in[4], is_packed || op != spv::OpSDot ? TypeKind::kU32 : scalar);
  RefuseWide(types_[in[1]]);
  if (accumulates) RefuseNarrow(types_[in[1]]);
  Op dot = Op::kDot;
  if (is_packed && op == spv::OpSUDot) {
    a = Builtin(Op::kUnpack4xI8, {a});
    b = Convert(Builtin(Op::kUnpack4xU8, {b}), Shaped(TypeKind::kU32, 4), scalar);
  } else if (is_packed) {
    dot = op == spv::OpUDot ? Op::kDot4U8Packed : Op::kDot4I8Packed;
  } else if (op == spv::OpSUDot) {
    b = Convert(b, WithScalar(Numeric(in[4]).type->shape, TypeKind::kU32), scalar);
  }
  Node* result = Unfolded(Builtin(dot, {a, b}));
  if (accumulates)
    result = CallHelper(HelperKind::kSaturatingAdd, Shaped(scalar), {result, As(in[5], scalar)});
  SetResult(in, result, scalar);
}

// Calls `op` with the operands from `first` on. With a `scalar`, they and the result are of it.
void Translator::CallBuiltin(Instruction in, Op op, uint32_t first,
                             std::optional<TypeKind> scalar) {
  Node* arguments[3];
  if (in.size() <= first || in.size() - first > 3)
    module_.Invalid("it has the wrong number of operands");
  const uint32_t count = in.size() - first;
  if (scalar) scalar = AsWideAs(Numeric(in[first]).type->shape, *scalar);
  for (uint32_t i = 0; i < count; ++i) {
    arguments[i] = scalar ? As(in[first + i], *scalar) : Numeric(in[first + i]).node;
  }
  Node* call = Unfolded(NewNode(Node::kBuiltin, op, {arguments, count}));
  scalar ? SetResult(in, call, *scalar) : SetResult(in, call);
}

}  // namespace umber::reader::spirv
