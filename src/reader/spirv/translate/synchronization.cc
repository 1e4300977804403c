// SPDX-License-Identifier: Apache-2.0
//
// Atomics and barriers.
#include <algorithm>

#include "src/reader/spirv/translate/translator.h"

namespace umber::reader::spirv {
namespace {

constexpr uint32_t kOrderings =
    uint32_t{spv::MemorySemanticsAcquireMask} | spv::MemorySemanticsReleaseMask |
    spv::MemorySemanticsAcquireReleaseMask | spv::MemorySemanticsSequentiallyConsistentMask;
constexpr uint32_t kMemories = uint32_t{spv::MemorySemanticsUniformMemoryMask} |
                               spv::MemorySemanticsWorkgroupMemoryMask |
                               spv::MemorySemanticsImageMemoryMask;

Op AtomicBuiltin(uint32_t op) {
  switch (op) {
    case spv::OpAtomicExchange: return Op::kAtomicExchange;
    case spv::OpAtomicIIncrement:
    case spv::OpAtomicIAdd: return Op::kAtomicAdd;
    case spv::OpAtomicIDecrement:
    case spv::OpAtomicISub: return Op::kAtomicSub;
    case spv::OpAtomicSMin:
    case spv::OpAtomicUMin: return Op::kAtomicMin;
    case spv::OpAtomicSMax:
    case spv::OpAtomicUMax: return Op::kAtomicMax;
    case spv::OpAtomicAnd: return Op::kAtomicAnd;
    case spv::OpAtomicOr: return Op::kAtomicOr;
    default: return Op::kAtomicXor;
  }
}

}  // namespace

void Translator::Atomic(Instruction in) {
  const uint32_t op = in.op();
  const uint32_t first = op == spv::OpAtomicStore ? 1 : 3;
  const Pointer& pointer = PointerOf(in[first]);
  if (pointer.coordinates != 0) return TexelAtomic(in, pointer);
  const ast::Type* shape = forms_.OfValue(pointer.type)->shape;
  if (shape == nullptr || !shape->IsScalar() || !shape->IsInteger())
    module_.Refuse("float atomics");
  RefuseNarrow(pointer.type);
  if (pointer.path == nullptr) module_.Refuse("atomics outside storage and workgroup memory");
  const uint32_t semantics = specialization_.Evaluate(in[first + 2]);
  if ((semantics & kOrderings) != 0 && (semantics & kMemories) != 0) {
    module_.Refuse("an atomic that orders other accesses to memory");
  }
  NoteWrite(pointer);
  Node* place = pointer.place;
  if (pointer.IsRaw()) {
    RefuseWide(pointer.type);
    CheckRawAccess(pointer);
    MakeAtomic(*pointer.variable->buffer);
    place = RawWord(pointer);
    shape = ast::kU32Type;
  } else if (pointer.form->kind != Form::kAtomic) {
    is_stale_ |= !pointer.path->is_atomic;
    if (!is_stale_) module_.Refuse("atomics in this memory");
    for (AccessPath* path = pointer.path; path != nullptr; path = path->parent)
      path->is_atomic = true;
  }

  const TypeKind scalar = shape->scalar;
  Node* address = Unary(Op::kAddressOf, place);
  Node* result = nullptr;
  if (op == spv::OpAtomicStore) {
    Add(Step::kEvaluate, Builtin(Op::kAtomicStore, {address, As(in[4], scalar)}, Node::kWrites));
    return;
  }
  const bool is_signed = op == spv::OpAtomicSMin || op == spv::OpAtomicSMax;
  const bool is_unsigned = op == spv::OpAtomicUMin || op == spv::OpAtomicUMax;
  // HLSL has no atomic load, so its authors write `InterlockedOr(x, 0, old)`.
  const Node* bits = op == spv::OpAtomicOr ? Data(in[6]).node : nullptr;
  if (op == spv::OpAtomicLoad ||
      (bits != nullptr && bits->kind == Node::kLiteral && bits->literal->lanes[0].bits == 0)) {
    result = UniformLoad(pointer);
    if (result == nullptr) result = Builtin(Op::kAtomicLoad, {address}, Node::kWrites);
  } else if (op == spv::OpAtomicCompareExchange || op == spv::OpAtomicCompareExchangeWeak) {
    result = CompareAndSwapLoop(address, shape, Keep(As(in[8], scalar), shape),
                                [&](Node*) { return As(in[7], scalar); });
  } else if (shape->IsSigned() ? is_unsigned : is_signed) {
    // WGSL compares by the atomic's own type.
    const TypeKind other = AsWideAs(shape, is_signed ? TypeKind::kI32 : TypeKind::kU32);
    const Op extreme = AtomicBuiltin(op) == Op::kAtomicMin ? Op::kMin : Op::kMax;
    result = CompareAndSwapLoop(address, shape, nullptr, [&](Node* old) {
      return Convert(Builtin(extreme, {Convert(old, shape, other), As(in[6], other)}),
                     Shaped(other), scalar);
    });
  } else {
    const bool is_step = op == spv::OpAtomicIIncrement || op == spv::OpAtomicIDecrement;
    result = Builtin(AtomicBuiltin(op), {address, is_step ? Splat(shape, 1) : As(in[6], scalar)},
                     Node::kWrites);
  }
  SetResult(in, result, scalar);
}

// WGSL's exchange may fail for no reason, so it is tried until it succeeds or, if a value is
// `expected`, finds another. Returns the old value.
Node* Translator::CompareAndSwapLoop(Node* address, const ast::Type* shape, Node* expected,
                                     absl::FunctionRef<Node*(Node*)> desired) {
  Node* old = Var(Splat(shape, 0), forms_.OfValue(shape), "old");
  Compound* loop = NewCompound(Step::kLoop);
  Within(loop->body, [&] {
    Node* attempt =
        Var(Builtin(Op::kAtomicCompareExchangeWeak,
                    {address, expected != nullptr ? expected : old, desired(old)}, Node::kWrites),
            nullptr, "attempt");
    Assign(old, Member(attempt, "old_value"));
    Node* is_done = Member(attempt, "exchanged");
    if (expected != nullptr)
      is_done = Binary(Op::kLogicalOr, is_done, Binary(Op::kNotEqual, old, expected));
    AddIf(is_done, [&] { Add(Step::kBreak); });
  });
  Append(loop);
  return old;
}

void Translator::AddBarriers(uint32_t semantics) {
  if (stage_ != Stage::kCompute) module_.Refuse("barriers outside compute shaders");
  instance_->effects |= Node::kWrites;
  const auto add = [&](uint32_t memory, Op op) {
    if ((semantics & memory) != 0)
      last_barrier_ = Add(Step::kEvaluate, Builtin(op, {}, Node::kWrites));
  };
  add(spv::MemorySemanticsUniformMemoryMask, Op::kStorageBarrier);
  add(spv::MemorySemanticsImageMemoryMask, Op::kTextureBarrier);
  add(spv::MemorySemanticsWorkgroupMemoryMask, Op::kWorkgroupBarrier);
}

// A subgroup's barrier becomes the workgroup's, which is right wherever the resolver accepts it.
void Translator::ControlBarrier(Instruction in) {
  const uint32_t semantics =
      std::exchange(pending_semantics_, 0) | lone_semantics_ | specialization_.Evaluate(in[3]);
  AddBarriers((semantics & kMemories) != 0 ? semantics
                                           : uint32_t{spv::MemorySemanticsWorkgroupMemoryMask});
}

void Translator::MemoryBarrier(Instruction in) {
  const uint32_t semantics = specialization_.Evaluate(in[2]) & kMemories;
  if (semantics == 0) return;
  for (Instruction each = in; each.op() != spv::OpLabel && each.op() != spv::OpFunctionEnd;
       each = each.next()) {
    module_.Spend(1);
    if (each.op() != spv::OpControlBarrier) continue;
    pending_semantics_ |= semantics;
    return;
  }
  if (last_barrier_ != nullptr && body_->last == last_barrier_) return AddBarriers(semantics);

  // Alone, it takes effect only through a control barrier or an atomic somewhere else. So every
  // control barrier takes on its work. Nothing in WGSL orders accesses between workgroups.
  const bool reaches_device = specialization_.Evaluate(in[1]) != spv::ScopeWorkgroup &&
                              specialization_.Evaluate(in[1]) != spv::ScopeSubgroup &&
                              semantics != spv::MemorySemanticsWorkgroupMemoryMask;
  if (reaches_device && module_.has_atomics)
    module_.Refuse("a memory barrier without a control barrier, among atomics");
  WarnOnce("a memory barrier takes effect only at the next control barrier: WGSL has no other");
  is_stale_ |= module_.has_barriers && (semantics & ~lone_semantics_) != 0;
  lone_semantics_ |= semantics;
}

// Null unless a barrier depends on the current load, and it is one of workgroup memory.
Node* Translator::UniformLoad(const Pointer& pointer) {
  const Global* global = pointer.variable != nullptr ? pointer.variable->global : nullptr;
  module_.Spend(uniform_loads_.size());
  if (global == nullptr || global->space != AddressSpace::kWorkgroup ||
      std::ranges::count(uniform_loads_, module_.OffsetOf(module_.current)) == 0) {
    return nullptr;
  }
  Form* form = forms_.OfValue(pointer.type);
  if (pointer.form != form && pointer.form->kind != Form::kAtomic) return nullptr;
  instance_->effects |= Node::kWrites;
  const auto load = [&](Node* place) {
    return Builtin(Op::kWorkgroupUniformLoad, {Unary(Op::kAddressOf, place)}, Node::kWrites);
  };
  Node* place = pointer.place;
  if (!pointer.is_component) return Let(load(place), form);
  Node* vector = load(place->operand());
  return Let(place->kind == Node::kSwizzle ? Swizzle(vector, place->swizzle)
                                           : Index(vector, place->operand(1)),
             form);
}

}  // namespace umber::reader::spirv
