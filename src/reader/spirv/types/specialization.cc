// SPDX-License-Identifier: Apache-2.0

#include "src/reader/spirv/types/specialization.h"

#include <algorithm>
#include <bit>
#include <cfloat>

#include "src/ast/types/value.h"

namespace umber::reader::spirv {
namespace {

constexpr uint32_t kDeepestConstant = 256;

// Operations that SPIR-V leaves undefined give 0.
std::optional<int64_t> FoldIntegers(uint32_t op, uint32_t a, uint32_t b) {
  const int64_t x = static_cast<int32_t>(a);
  const int64_t y = static_cast<int32_t>(b);
  switch (op) {
    case spv::OpIAdd: return a + b;
    case spv::OpISub: return a - b;
    case spv::OpIMul: return a * b;
    case spv::OpUDiv: return b == 0 ? 0 : a / b;
    case spv::OpSDiv: return b == 0 ? 0 : x / y;
    case spv::OpUMod: return b == 0 ? 0 : a % b;
    case spv::OpSRem: return b == 0 ? 0 : x % y;
    case spv::OpSMod: return b == 0 ? 0 : (x % y + y) % y;
    case spv::OpShiftLeftLogical: return a << (b & 31);
    case spv::OpShiftRightLogical: return a >> (b & 31);
    case spv::OpShiftRightArithmetic: return x >> (b & 31);
    case spv::OpBitwiseOr:
    case spv::OpLogicalOr: return a | b;
    case spv::OpBitwiseAnd:
    case spv::OpLogicalAnd: return a & b;
    case spv::OpBitwiseXor: return a ^ b;
    case spv::OpIEqual:
    case spv::OpLogicalEqual: return a == b;
    case spv::OpINotEqual:
    case spv::OpLogicalNotEqual: return a != b;
    case spv::OpULessThan: return a < b;
    case spv::OpSLessThan: return x < y;
    case spv::OpUGreaterThan: return a > b;
    case spv::OpSGreaterThan: return x > y;
    case spv::OpULessThanEqual: return a <= b;
    case spv::OpSLessThanEqual: return x <= y;
    case spv::OpUGreaterThanEqual: return a >= b;
    case spv::OpSGreaterThanEqual: return x >= y;
    default: return std::nullopt;
  }
}

}  // namespace

Specialization::Specialization(Module& module, const SpirvOptions& options, Arena& arena)
    : module_(module), arena_(arena), by_id_(arena), given_(arena), frozen_(arena) {
  for (const SpirvOptions::SpecConstant& each : options.spec_constants)
    given_[each.id] = each.value;
}

uint32_t Specialization::Evaluate(uint32_t id, uint32_t depth) {
  const Instruction in = module_.DefinitionOf(id);
  switch (in.op()) {
    case spv::OpConstant:
    case spv::OpConstantTrue:
    case spv::OpConstantFalse:
    case spv::OpConstantNull:
    case spv::OpUndef: return DefaultBits(in);
    case spv::OpSpecConstant:
    case spv::OpSpecConstantTrue:
    case spv::OpSpecConstantFalse: return Freeze(in);
    case spv::OpSpecConstantOp: break;
    default: module_.Invalid("an operand must be a scalar constant");
  }
  if (const uint32_t* known = by_id_.Find(id)) return *known;
  if (depth > kDeepestConstant) module_.PassLimit("the depth of one constant");
  const uint32_t value = Operate(in, depth + 1);
  ++frozen_count_;
  return by_id_[id] = value;
}

uint32_t Specialization::Operate(Instruction in, uint32_t depth) {
  if (in[3] == spv::OpCompositeExtract) {
    uint32_t id = in[4];
    for (uint32_t i = 5; i < in.size(); ++i) {
      id = module_.DefinitionOf(id)[std::min(in[i], 0xFFFFU) + 3];
    }
    return Evaluate(id, depth);
  }
  const uint32_t first = Evaluate(in[4], depth);
  if (in[3] == spv::OpSNegate) return 0 - first;
  if (in[3] == spv::OpNot) return ~first;
  if (in[3] == spv::OpLogicalNot) return first ^ 1;
  if (in[3] == spv::OpSelect) return Evaluate(in[first != 0 ? 5 : 6], depth);
  const std::optional<int64_t> result =
      in.size() > 5 ? FoldIntegers(in[3], first, Evaluate(in[5], depth)) : std::nullopt;
  if (!result) module_.Refuse("this operation in the size of an array");
  return static_cast<uint32_t>(*result);
}

uint32_t Specialization::Freeze(Instruction constant) {
  if (const std::optional<uint32_t> known = FrozenValue(constant[2])) return *known;
  const uint32_t value = DefaultBits(constant);
  const uint32_t spec_id = module_[constant[2]].Find(spv::DecorationSpecId).value_or(0);
  const Instruction user = std::exchange(module_.current, constant);
  module_.Warn("frozen-spec-constant",
               Format(arena_,
                      "specialization constant {} keeps the value {}, since WGSL needs a constant "
                      "where it is used; give its value to the reader to choose another",
                      spec_id, value));
  module_.current = user;
  ++frozen_count_;
  return frozen_[spec_id] = value;
}

std::optional<uint32_t> Specialization::FrozenValue(uint32_t id) {
  const Entry& entry = module_[id];
  if (entry.Is(spv::OpSpecConstantOp)) {
    const uint32_t* known = by_id_.Find(id);
    return known != nullptr ? std::optional(*known) : std::nullopt;
  }
  const std::optional<uint32_t> spec_id = entry.Find(spv::DecorationSpecId);
  if (!spec_id) return DefaultBits(entry.definition);
  if (const double* given = given_.Find(*spec_id)) return BitsOf(*given, entry.definition[1]);
  const uint32_t* known = frozen_.Find(*spec_id);
  return known != nullptr ? std::optional(*known) : std::nullopt;
}

// A value that the type cannot hold becomes the nearest that it can.
uint32_t Specialization::BitsOf(double value, uint32_t type_id) {
  const Instruction type = module_.DefinitionOf(type_id);
  if (value != value) value = 0;
  if (type.op() == spv::OpTypeBool) return value != 0 ? 1 : 0;
  if (type.op() == spv::OpTypeInt) {
    const bool is_signed = type[3] != 0;
    return static_cast<uint32_t>(static_cast<int64_t>(
        std::clamp<double>(value, is_signed ? INT32_MIN : 0, is_signed ? INT32_MAX : UINT32_MAX)));
  }
  if (type[2] == 16) return ast::ToF16Bits(value);
  return std::bit_cast<uint32_t>(static_cast<float>(std::clamp<double>(value, -FLT_MAX, FLT_MAX)));
}

}  // namespace umber::reader::spirv
