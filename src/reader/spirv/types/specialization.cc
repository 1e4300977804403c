// SPDX-License-Identifier: Apache-2.0

#include "src/reader/spirv/types/specialization.h"

#include <algorithm>
#include <bit>
#include <cfloat>
#include <string_view>

#include "src/ast/types/value.h"

namespace umber::reader::spirv {
namespace {

constexpr uint32_t kDeepestConstant = 256;
constexpr std::string_view kUnknownSize = "this operation in the size of an array";

}  // namespace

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

Specialization::Specialization(Module& module, const SpirvOptions& options, Arena& arena)
    : module_(module), arena_(arena), results_(arena), given_(arena), frozen_(arena) {
  for (const SpirvOptions::SpecConstant& each : options.spec_constants)
    given_[each.id] = each.value;
}

uint32_t Specialization::ComponentOf(uint32_t id, Query query) {
  const Instruction in = module_.DefinitionOf(id);
  if (++query.depth > kDeepestConstant) module_.PassLimit("the depth of one constant");
  switch (in.op()) {
    case spv::OpConstant:
    case spv::OpConstantTrue:
    case spv::OpConstantFalse:
    case spv::OpConstantNull:
    case spv::OpUndef: return static_cast<uint32_t>(DefaultBits(in));
    case spv::OpSpecConstant:
    case spv::OpSpecConstantTrue:
    case spv::OpSpecConstantFalse:
      return query.freezes ? Freeze(in)
                           : static_cast<uint32_t>(FrozenValue(id).value_or(DefaultBits(in)));
    case spv::OpConstantComposite:
    case spv::OpSpecConstantComposite:
      return ComponentOf(in[3 + std::min(query.index, in.size())], query.At(0));
    case spv::OpSpecConstantOp: break;
    default: module_.Invalid("an operand must be a scalar constant");
  }
  if (const uint32_t* known = results_.Find(query.KeyOf(id))) return *known;
  module_.Spend(16);
  const uint32_t value = Operate(in, query);
  if (query.freezes) ++frozen_count_;
  return results_[query.KeyOf(id)] = value;
}

uint32_t Specialization::Operate(Instruction in, Query query) {
  const auto operand = [&](uint32_t index) { return ComponentOf(in[index], query); };
  switch (in[3]) {
    case spv::OpCompositeExtract: {
      uint32_t id = in[4];
      for (uint32_t i = 5; i + 1 < in.size(); ++i) {
        const Instruction whole = module_.DefinitionOf(id);
        if (whole.op() == spv::OpSpecConstantOp) module_.Refuse(kUnknownSize);
        if (whole.op() != spv::OpConstantNull) id = whole[3 + std::min(in[i], whole.size())];
      }
      return ComponentOf(id, query.At(in[in.size() - 1]));
    }
    case spv::OpCompositeInsert:
      if (in.size() != 7) module_.Refuse(kUnknownSize);
      return query.index == in[6] ? ComponentOf(in[4], query.At(0)) : operand(5);
    case spv::OpVectorShuffle: {
      const uint32_t index = in[6 + std::min(query.index, in.size())];
      const uint32_t width = module_.DefinitionOf(module_.DefinitionOf(in[4])[1])[3];
      return index < width ? ComponentOf(in[4], query.At(index))
                           : ComponentOf(in[5], query.At(index - width));
    }
    case spv::OpSNegate: return 0 - operand(4);
    case spv::OpNot: return ~operand(4);
    case spv::OpLogicalNot: return operand(4) ^ 1;
    case spv::OpSelect: return operand(operand(4) != 0 ? 5 : 6);
    default: break;
  }
  const uint32_t first = operand(4);
  const std::optional<int64_t> result =
      in.size() > 5 ? FoldIntegers(in[3], first, operand(5)) : std::nullopt;
  if (!result && query.freezes) module_.Refuse(kUnknownSize);
  return static_cast<uint32_t>(result.value_or(0));
}

uint32_t Specialization::Freeze(Instruction constant) {
  if (const std::optional<uint64_t> known = FrozenValue(constant[2]))
    return static_cast<uint32_t>(*known);
  const auto value = static_cast<uint32_t>(DefaultBits(constant));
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

std::optional<uint64_t> Specialization::FrozenValue(uint32_t id) {
  const Entry& entry = module_[id];
  if (entry.Is(spv::OpSpecConstantOp)) {
    const uint32_t* known = results_.Find(Query{.freezes = true}.KeyOf(id));
    return known != nullptr ? std::optional<uint64_t>(*known) : std::nullopt;
  }
  const std::optional<uint32_t> spec_id = entry.Find(spv::DecorationSpecId);
  if (!spec_id) return DefaultBits(entry.definition);
  if (const double* given = given_.Find(*spec_id)) return BitsOf(*given, entry.definition[1]);
  const uint32_t* known = frozen_.Find(*spec_id);
  return known != nullptr ? std::optional<uint64_t>(*known) : std::nullopt;
}

// A value that the type cannot hold becomes the nearest that it can.
uint64_t Specialization::BitsOf(double value, uint32_t type_id) {
  const Instruction type = module_.DefinitionOf(type_id);
  if (value != value) value = 0;
  if (type.op() == spv::OpTypeBool) return value != 0 ? 1 : 0;
  if (type.op() == spv::OpTypeInt) {
    const bool is_signed = type[3] != 0;
    // Past this, a double has no integers of its own to choose.
    constexpr double kExact = 0x1p53;
    if (type[2] == 64)
      return static_cast<uint64_t>(
          static_cast<int64_t>(std::clamp(value, is_signed ? -kExact : 0, kExact)));
    return static_cast<uint32_t>(static_cast<int64_t>(
        std::clamp<double>(value, is_signed ? INT32_MIN : 0, is_signed ? INT32_MAX : UINT32_MAX)));
  }
  if (type[2] == 64) return std::bit_cast<uint64_t>(value);
  if (type[2] == 16) return ast::ToF16Bits(value);
  return std::bit_cast<uint32_t>(static_cast<float>(std::clamp<double>(value, -FLT_MAX, FLT_MAX)));
}

}  // namespace umber::reader::spirv
