// SPDX-License-Identifier: Apache-2.0
//
// The errors that need only some operands to be known.

#include <algorithm>
#include <array>
#include <cstddef>

#include "src/builtin/builtin.h"
#include "src/constant/evaluation.h"

namespace umber::constant {
namespace {

using ast::Op;

// None if the operand is unknown.
List<Lane> LanesOf(const Value* operand) {
  return operand == nullptr ? List<Lane>() : List<Lane>(operand->lanes, operand->type->lanes());
}

void CheckIndex(Evaluation& e) {
  for (const Lane lane : LanesOf(e.operands[1])) {
    if (lane.AsInt() < 0 || (e.type->count != 0 && lane.AsInt() >= e.type->count)) {
      e.Fail("index-out-of-range", "index {} is out of range for '{}'", lane.AsInt(), e.type);
    }
  }
}

// A float that is unknown may be divided by zero.
void CheckDivisor(Evaluation& e) {
  const bool is_float = e.type->IsFloat();
  if (is_float && e.operands[0] == nullptr) return;
  for (const Lane lane : LanesOf(e.operands[1])) {
    if (is_float ? lane.AsFloat() == 0 : lane.bits == 0) {
      e.Fail("division-by-zero", "the right operand of '{}' is zero", builtin::NameOf(e.op));
    }
  }
}

void CheckShiftCount(Evaluation& e) {
  if (e.type->Has(ast::kAbstract)) return;
  const uint32_t width = e.type->Has(ast::kHas64Bits) ? 64 : 32;
  for (const Lane lane : LanesOf(e.operands[1])) {
    if (lane.bits >= width) {
      e.Fail("shift-too-far", "cannot shift '{}' by {} bits: the most is {}", e.type, lane.bits,
             width - 1);
    }
  }
}

void CheckClampBounds(Evaluation& e) {
  const List<Lane> low = LanesOf(e.operands[1]);
  const List<Lane> high = LanesOf(e.operands[2]);
  for (size_t i = 0; i < std::min(low.size(), high.size()); ++i) {
    if (e.Less(high[i], low[i])) {
      e.Fail("invalid-bounds", "the low bound of 'clamp' is greater than its high bound");
    }
  }
}

void CheckSmoothstepEdges(Evaluation& e) {
  const List<Lane> edge0 = LanesOf(e.operands[0]);
  const List<Lane> edge1 = LanesOf(e.operands[1]);
  for (size_t i = 0; i < std::min(edge0.size(), edge1.size()); ++i) {
    if (edge0[i].AsFloat() == edge1[i].AsFloat()) {
      e.Fail("invalid-bounds", "the edges of 'smoothstep' are equal");
    }
  }
}

void CheckBitRange(Evaluation& e) {
  const Value* offset = e.operands[e.operands.size() - 2];
  const Value* count = e.operands.back();
  if (offset == nullptr || count == nullptr) return;
  if (offset->lanes[0].bits + count->lanes[0].bits > 32) {
    e.Fail("argument-out-of-range", "offset {} and count {} of '{}' reach beyond 32 bits",
           offset->lanes[0].bits, count->lanes[0].bits, builtin::NameOf(e.op));
  }
}

void CheckExponent(Evaluation& e) {
  const TypeKind scalar = e.type->scalar;
  const int most = scalar == TypeKind::kF16 ? 16 : scalar == TypeKind::kF32 ? 128 : 1024;
  for (const Lane lane : LanesOf(e.operands[1])) {
    if (lane.AsInt() > most) {
      e.Fail("argument-out-of-range", "the exponent of 'ldexp' is {}, but the most for '{}' is {}",
             lane.AsInt(), ScalarOf(e.type), most);
    }
  }
}

void CheckInvocationId(Evaluation& e) {
  const int most = e.op == Op::kQuadBroadcast ? 3 : 127;
  for (const Lane lane : LanesOf(e.operands[1])) {
    if (lane.AsInt() < 0 || lane.AsInt() > most) {
      e.Fail("argument-out-of-range", "the second argument of '{}' is {}, but must be from 0 to {}",
             builtin::NameOf(e.op), lane.AsInt(), most);
    }
  }
}

// Lowering has places where the resolver has pointers.
const ast::Type* StoreTypeOf(const ast::Type* type) {
  return type->Is(TypeKind::kPointer) ? type->element : type;
}

void CheckBufferView(Evaluation& e) {
  constexpr const char* kCode = "invalid-buffer-view";
  const ast::Type* view = StoreTypeOf(e.result);
  // The spec's ArrayOffset and MinTypeSize.
  int64_t array_offset = 0;
  auto least_size = static_cast<int64_t>(view->size);
  if (view->Is(TypeKind::kStruct) && view->Has(ast::kRuntimeSized)) {
    const ast::StructMember& last = view->AsStruct().members.back();
    array_offset = static_cast<int64_t>(last.offset);
    least_size = array_offset + static_cast<int64_t>(last.type->stride());
  }

  const int64_t offset = e.operands[1] != nullptr ? e.operands[1]->lanes[0].AsInt() : 0;
  if (offset < 0) e.Fail(kCode, "the offset of the view is negative: {}", offset);
  if (offset % view->align != 0) {
    e.Fail(kCode, "offset {} is not a multiple of {}, the alignment of '{}'", offset, view->align,
           view);
  }

  // An array view counts an unknown size as 0, and then must still fit at offset 0.
  int64_t end = e.op == Op::kBufferView ? offset + least_size : std::max(offset, least_size);
  if (e.op == Op::kBufferArrayView && e.operands[2] != nullptr) {
    const int64_t size = e.operands[2]->lanes[0].AsInt();
    const int64_t stride = least_size - array_offset;
    if (size < least_size) {
      e.Fail(kCode, "size {} is too small for '{}', which needs {} bytes", size, view, least_size);
    } else if ((size - array_offset) % stride != 0) {
      e.Fail(kCode, "size {} leaves part of an element of '{}', whose stride is {}", size, view,
             stride);
    }
    end = offset + size;
  }
  const ast::Type* buffer = StoreTypeOf(e.type);
  if (buffer->count != 0 && end > buffer->count) {
    e.Fail(kCode, "the view needs {} bytes, which '{}' does not have", end, buffer);
  }
}

using Rule = void (*)(Evaluation&);

constexpr Rule RuleOf(Op op) {
  switch (op) {
    case Op::kIndex: return CheckIndex;
    case Op::kDivide:
    case Op::kRemainder: return CheckDivisor;
    case Op::kShiftLeft:
    case Op::kShiftRight: return CheckShiftCount;
    case Op::kClamp: return CheckClampBounds;
    case Op::kSmoothstep: return CheckSmoothstepEdges;
    case Op::kExtractBits:
    case Op::kInsertBits: return CheckBitRange;
    case Op::kLdexp: return CheckExponent;
    case Op::kSubgroupBroadcast:
    case Op::kSubgroupShuffle:
    case Op::kSubgroupShuffleDown:
    case Op::kSubgroupShuffleUp:
    case Op::kSubgroupShuffleXor:
    case Op::kQuadBroadcast: return CheckInvocationId;
    case Op::kBufferView:
    case Op::kBufferArrayView: return CheckBufferView;
    default: return nullptr;
  }
}

}  // namespace

constexpr std::array<bool, ast::kOpCount> kHasOperandRule = [] {
  std::array<bool, ast::kOpCount> table = {};
  for (size_t op = 0; op < table.size(); ++op) table[op] = RuleOf(static_cast<Op>(op)) != nullptr;
  return table;
}();

void CheckKnownOperands(Evaluation& e) {
  if (const Rule rule = RuleOf(e.op)) rule(e);
}

bool Evaluator::CheckOperands(Op op, const ast::Type* result, ast::Expressions operands,
                              Span span) {
  const Rule rule = RuleOf(op);
  if (rule == nullptr) return true;
  const Value* known[4];
  std::transform(operands.begin(), operands.end(), known, ast::ValueOf);
  Evaluation e = {arena_, diagnostics_, op, result, operands[0]->type, {known, operands.size()},
                  span};
  rule(e);
  return !e.failed;
}

}  // namespace umber::constant
