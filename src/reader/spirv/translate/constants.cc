// SPDX-License-Identifier: Apache-2.0
//
// Constants, and specialization constants, which become overrides.
#include <algorithm>
#include <bit>
#include <cmath>

#include "src/reader/spirv/translate/translator.h"

namespace umber::reader::spirv {
namespace {

constexpr uint32_t kTallestUnnamed = 4;

}  // namespace

Value Translator::Constant(Instruction in) {
  const uint32_t op = in.op();
  const bool is_constant = (op >= spv::OpConstantTrue && op <= spv::OpSpecConstantOp) ||
                           op == spv::OpUndef || op == kOpConstantCompositeReplicate ||
                           op == kOpSpecConstantCompositeReplicate;
  if (op == kOpUntypedVariable) module_.Refuse("untyped pointers");
  if (!is_constant) module_.Invalid("an operand is not a value");
  const Type* type = types_[in[1]];
  const ast::Type* shape = forms_.OfValue(type)->shape;
  Node* node = nullptr;
  if (op == spv::OpUndef || op == spv::OpConstantNull) {
    node = Zero(type);
  } else if (op == spv::OpSpecConstantOp) {
    node = SpecOperation(in, type);
  } else if (op == spv::OpConstantComposite || op >= spv::OpSpecConstantComposite) {
    node = CompositeConstant(in, type);
  } else if (shape == nullptr || !shape->IsScalar()) {
    module_.Invalid("a scalar constant has another type");
  } else {
    node = op >= spv::OpSpecConstantTrue ? SpecConstant(in, type) : Scalar(shape, DefaultBits(in));
  }
  return {.type = type, .node = node};
}

Node* Translator::Scalar(const ast::Type* shape, uint64_t all_bits) {
  const auto bits = static_cast<uint32_t>(all_bits);
  if (shape->Has(ast::kHas64Bits)) {
    if (!shape->IsFloat() || std::isfinite(std::bit_cast<double>(all_bits)))
      return Literal(shape, {all_bits});
    return CallHelper(HelperKind::kFromBits, shape,
                      {Unsigned(bits), Unsigned(static_cast<uint32_t>(all_bits >> 32))});
  }
  if (!shape->IsFloat()) {
    const int64_t value = shape->IsSigned() ? int64_t{static_cast<int32_t>(bits)} : int64_t{bits};
    return Literal(shape, shape->IsBool() ? ast::Lane::Bool(bits != 0) : ast::Lane::Int(value));
  }
  const bool is_half = shape == ast::kF16Type;
  const uint32_t exponent = is_half ? 0x7C00 : 0x7F800000;
  // No const-expression may be infinite or NaN, so a function makes the value at run time.
  if ((bits & exponent) == exponent)
    return CallHelper(HelperKind::kFromBits, shape, {Unsigned(bits)});
  return Literal(shape, ast::Lane::Float(is_half ? ast::FromF16Bits(static_cast<uint16_t>(bits))
                                                 : double{std::bit_cast<float>(bits)}));
}

Node* Translator::Splat(const ast::Type* shape, double value) {
  Node* scalar =
      Literal(ScalarOf(shape), shape->IsFloat() ? ast::Lane::Float(value)
                                                : ast::Lane::Int(static_cast<int64_t>(value)));
  return shape->IsScalar() ? scalar : Construct(forms_.OfValue(shape), {scalar});
}

Node* Translator::Zero(const Type* type) {
  Form* form = forms_.OfValue(type);
  return form->shape != nullptr && form->shape->IsScalar() ? Splat(form->shape, 0)
                                                           : Construct(form);
}

Node* Translator::CompositeConstant(Instruction in, const Type* type) {
  if (type->kind == Type::kSubgroupMatrix)
    return Construct(forms_.OfValue(type), {Numeric(in[3]).node});
  const bool repeats = in.op() > spv::OpSpecConstantOp;
  if (!repeats && size_t{type->count} + 3 != in.size())
    module_.Invalid("a constant has the wrong number of parts");
  module_.Spend(type->count);
  const std::span<Node*> parts = arena_.NewArray<Node*>(type->count);
  bool is_constant = true;
  for (uint32_t i = 0; i < type->count; ++i) {
    const uint32_t id = in[repeats ? 3 : 3 + i];
    parts[i] = Data(id).node;
    const uint32_t op = module_.DefinitionOf(id).op();
    is_constant &= op < spv::OpSpecConstantTrue;
  }
  const bool is_splat = type->IsVector() && std::ranges::count(parts, parts[0]) == type->count;
  Node* node = Construct(forms_.OfValue(type), is_splat ? parts.first(1) : parts);
  if (type->kind == Type::kNumeric || !is_constant || !node->is_known) return node;
  return Name(Global::kConstant, in, type, node);
}

Node* Translator::Name(Global::Kind kind, Instruction in, const Type* type, Node* initializer) {
  const std::string_view name = module_[in[2]].name();
  const std::string_view stand_in = kind == Global::kConstant ? "constant" : "derived";
  Global* global = NewGlobal(kind, forms_.OfValue(type), name.empty() ? stand_in : name);
  global->word = module_.OffsetOf(in);
  global->initializer = initializer;
  // Joining it walks its initializer, and those of the constants in that.
  if (initializer != nullptr) global->reference.height = initializer->height + 1;
  return &global->reference;
}

std::string_view Translator::StandInName(uint32_t id, uint32_t spec_id) {
  const Instruction size =
      module_.workgroup_size != 0 ? module_[module_.workgroup_size].definition : Instruction();
  for (uint32_t i = 0; size && i < 3; ++i) {
    if (size[3 + i] == id) return arena_.Concatenate({"workgroup_size_", {&"xyz"[i], 1}});
  }
  return Format(arena_, "constant_{}", spec_id);
}

Node* Translator::SpecConstant(Instruction in, const Type* type) {
  if (const std::optional<uint64_t> bits = specialization_.FrozenValue(in[2])) {
    return Scalar(type->shape, *bits);
  }
  has_overrides_ = true;
  const uint32_t spec_id = module_[in[2]].Find(spv::DecorationSpecId).value_or(0);
  if (const Value first = overrides_[spec_id]; first.owner == pass_) {
    if (first.type == type) return first.node;
    const bool keeps_bits = type->shape->IsFloat() || first.type->shape->IsFloat();
    Node* node = NewNode(keeps_bits ? Node::kBitcast : Node::kConstruct, Op::kNone, {first.node});
    node->form = forms_.OfValue(type);
    return node;
  }
  Node* initializer = Scalar(type->shape, DefaultBits(in));
  if (!initializer->is_known) module_.Refuse("a specialization constant that is not finite");
  Node* node = Name(Global::kOverride, in, type, initializer);
  if (module_[in[2]].name().empty()) node->global->name = StandInName(in[2], spec_id);
  if (spec_id <= UINT16_MAX) node->global->id = spec_id;
  overrides_[spec_id] = {pass_, type, node};
  return node;
}

// Null unless the operation is one on two literals, such as constants that are frozen or given.
Node* Translator::Folded(uint32_t op, const Type* type, uint32_t left, uint32_t right) {
  const auto is_word = [](const Type* each) {
    return each->shape != nullptr && each->shape->IsScalar() && !each->shape->IsFloat() &&
           each->ComponentBits() == 32;
  };
  uint32_t bits[2];
  for (const uint32_t i : {0U, 1U}) {
    const Value& operand = Numeric(i == 0 ? left : right);
    if (operand.node->kind != Node::kLiteral || !is_word(operand.type)) return nullptr;
    bits[i] = static_cast<uint32_t>(operand.node->literal->lanes[0].bits);
  }
  const std::optional<int64_t> result = FoldIntegers(op, bits[0], bits[1]);
  return result && is_word(type) ? Scalar(type->shape, static_cast<uint32_t>(*result)) : nullptr;
}

Node* Translator::SpecOperation(Instruction in, const Type* type) {
  const bool is_scalar = type->shape != nullptr && type->shape->IsScalar();
  if (const auto bits = is_scalar ? specialization_.FrozenValue(in[2]) : std::nullopt) {
    return Scalar(type->shape, *bits);
  }
  // The operation is translated as the instruction that it stands for.
  const uint32_t op = in[3];
  const bool is_allowed = (op >= spv::OpVectorShuffle && op <= spv::OpCompositeInsert) ||
                          (op >= spv::OpConvertFToU && op <= spv::OpNot);
  if (!is_allowed || in.size() < 5) module_.Refuse("this operation on specialization constants");
  if (Node* folded = FoldIntegers(op, 0, 0) ? Folded(op, type, in[4], in[5]) : nullptr)
    return folded;
  const std::span<uint32_t> words = arena_.Copy(List<uint32_t>(in.words() + 1, in.size() - 1));
  words[0] = (in.size() - 1) << spv::WordCountShift | op;
  words[1] = in[1];
  words[2] = in[2];
  TranslateInstruction(Instruction(words.data()));
  Node* node = Data(in[2]).node;
  // A short expression is written where it is used.
  const bool needs_name = is_scalar && node->is_known && node->count != 0 &&
                          (module_[in[2]].naming || node->height > kTallestUnnamed);
  return needs_name ? Name(Global::kOverride, in, type, node) : node;
}

}  // namespace umber::reader::spirv
