// SPDX-License-Identifier: Apache-2.0

#include "src/reader/spirv/binary/module.h"

#include "src/ast/names/enumerants.h"
#include "src/base/limits.h"

namespace umber::reader::spirv {
namespace {

// SPIR-V's own universal limit.
constexpr uint32_t kMostIds = 4194303;

}  // namespace

Module::Module(List<uint32_t> words, Arena& arena, Diagnostics& diagnostics)
    : entry_points(arena),
      execution_modes(arena),
      variables(arena),
      spec_constants(arena),
      words_(words),
      arena_(arena),
      diagnostics_(diagnostics) {
  if (words.size() < kHeaderWords || words[0] != spv::MagicNumber) {
    Invalid("the input does not start with the header of a SPIR-V module");
  }
  if (words[1] < 0x10000 || words[1] > 0x10600) Invalid("the version is not from 1.0 to 1.6");
  if (words.size() > limits::kSourceBytes) PassLimit("the size of a module");
  if (words[3] > kMostIds) PassLimit("the number of ids");
  entries_ = arena.NewArray<Entry*>(words[3]);

  const uint32_t* const end = words.data() + words.size();
  for (const uint32_t* at = words.data() + kHeaderWords; at != end;) {
    const Instruction in = current = Instruction(at);
    const uint32_t size = in.size();
    const uint32_t op = in.op();
    if (size == 0 || size > static_cast<size_t>(end - at)) {
      Invalid("the instruction is empty, or runs past the end of the module");
    }
    at += size;
    if (!in_function_) {
      Index(in);
    } else if (op >= spv::OpControlBarrier || op == spv::OpFunctionEnd) {
      IndexInFunction(in);
    }
  }
  if (in_function_) Invalid("the last function has no end");
  current = {};
  if (entry_points.empty()) Refuse("a module without an entry point");
}

void Module::Index(Instruction in) {
  switch (in.op()) {
    case spv::OpName: (*this)[in[1]].naming = in; return;
    case spv::OpMemberName: {
      Entry& entry = (*this)[in[1]];
      entry.member_names = arena_.New<MemberName>(in, entry.member_names);
      return;
    }
    case spv::OpDecorate: return Decorate(in[1], Decoration::kWhole, in[2], in[3]);
    case spv::OpMemberDecorate: return Decorate(in[1], in[2], in[3], in[4]);
    case spv::OpGroupDecorate:
    case spv::OpGroupMemberDecorate: return ApplyGroup(in);
    case spv::OpEntryPoint: return entry_points.Push(in);
    case spv::OpExecutionMode:
    case spv::OpExecutionModeId: return execution_modes.Push(in);
    case spv::OpFunction: in_function_ = true; return Define(in[2], in);
    case spv::OpVariable: variables.Push(in); return Define(in[2], in);
    case spv::OpSpecConstantTrue:
    case spv::OpSpecConstantFalse:
    case spv::OpSpecConstant: spec_constants.Push(in); return Define(in[2], in);
    case spv::OpUndef:
    case spv::OpConstantTrue:
    case spv::OpConstantFalse:
    case spv::OpConstant:
    case spv::OpConstantComposite:
    case spv::OpConstantNull:
    case spv::OpSpecConstantComposite:
    case spv::OpSpecConstantOp:
    case kOpConstantCompositeReplicate:
    case kOpSpecConstantCompositeReplicate:
    case kOpUntypedVariable: return Define(in[2], in);
    case kOpTypeCooperativeMatrix: has_matrices = true; return Define(in[1], in);
    case spv::OpExtInstImport:
    case spv::OpTypeRayQueryKHR:
    case spv::OpTypeAccelerationStructureKHR:
    case spv::OpTypeCooperativeMatrixNV:
    case kOpTypeCooperativeVector:
    case kOpTypeTensor:
    case kOpTypeUntypedPointer: return Define(in[1], in);
    default:
      if (in.op() >= spv::OpTypeVoid && in.op() <= spv::OpTypeFunction) Define(in[1], in);
  }
}

void Module::IndexInFunction(Instruction in) {
  const uint32_t op = in.op();
  switch (op) {
    case spv::OpFunctionEnd:
      in_function_ = false;
      block_ = nullptr;
      return;
    case spv::OpLabel: block_ = &NewOrOldBlock(in[1]); return Define(in[1], in);
    case spv::OpLoopMerge:
      if (block_ == nullptr) Invalid("the instruction is outside any block");
      block_->loop_merge = in;
      observes_termination = true;
      return;
    case spv::OpBranch: return AddEdge(in[1], in);
    case spv::OpBranchConditional: AddEdge(in[2], in); return AddEdge(in[3], in);
    case spv::OpSwitch:
      for (uint32_t i = 2; i < in.size(); i += 2) AddEdge(in[i], in);
      return;
    case spv::OpControlBarrier: has_barriers = true; return;
    default:
      has_atomics |= op >= spv::OpAtomicLoad && op <= spv::OpAtomicXor;
      observes_termination |=
          op >= spv::OpGroupNonUniformElect && op <= spv::OpGroupNonUniformQuadSwap;
  }
}

// The id is checked when the edge is followed: a switch on 64 bits has other words in these places.
void Module::AddEdge(uint32_t label, Instruction branch) {
  if (label == 0 || label >= entries_.size()) return;
  const Entry& entry = (*this)[label];
  if (entry.definition && !entry.Is(spv::OpLabel)) return;
  Block& block = NewOrOldBlock(label);
  if (block.last_branch.words() != branch.words()) ++block.predecessors;
  block.last_branch = branch;
}

Block& Module::NewOrOldBlock(uint32_t label) {
  Entry& entry = (*this)[label];
  if (entry.meaning == nullptr) entry.meaning = arena_.New<Block>();
  return *static_cast<Block*>(entry.meaning);
}

void Module::Define(uint32_t id, Instruction instruction) {
  Entry& entry = (*this)[id];
  if (entry.definition) Invalid("its result is already defined");
  entry.definition = instruction;
  if (instruction.op() != spv::OpLabel) entry.meaning = nullptr;
}

void Module::Decorate(uint32_t id, uint32_t member, uint32_t kind, uint32_t value) {
  if (kind == spv::DecorationRelaxedPrecision) return;
  Entry& entry = (*this)[id];
  if (kind == spv::DecorationBuiltIn && value == spv::BuiltInWorkgroupSize) workgroup_size = id;
  // The list is searched at each use of the id, so repeats must not make it long.
  if (member == Decoration::kWhole) {
    uint64_t steps = 0;
    for (const Decoration* each = entry.decorations; each != nullptr; each = each->next) {
      if (each->member == member && each->kind == kind) return Spend(steps);
      ++steps;
    }
    Spend(steps);
  }
  entry.decorations = arena_.New<Decoration>(kind, member, value, entry.decorations);
}

void Module::ApplyGroup(Instruction in) {
  const bool on_members = in.op() == spv::OpGroupMemberDecorate;
  const Decoration* const group = (*this)[in[1]].decorations;
  for (uint32_t i = 2; i < in.size(); i += on_members ? 2 : 1) {
    for (const Decoration* each = group; each != nullptr; each = each->next) {
      Spend(16);
      Decorate(in[i], on_members ? in[i + 1] : Decoration::kWhole, each->kind, each->value);
    }
  }
}

void Module::InvalidId(uint32_t id, std::string_view why) const {
  Invalid(Format(arena_, "%{} {}", id, why));
}

void Module::Invalid(std::string_view why) const {
  diagnostics_.Error(current ? SpanAt(OffsetOf(current)) : kNowhere, "invalid-spirv", "{}", why);
  Arena::Abandon(Failure::kReported);
}

void Module::Refuse(std::string_view feature) const {
  diagnostics_.Error(current ? SpanAt(OffsetOf(current)) : kNowhere, "unsupported-spirv",
                     "WGSL cannot express {}", feature);
  Arena::Abandon(Failure::kReported);
}

std::string_view Module::Lack(std::string_view feature, Extension extension) const {
  return Format(arena_, "{} unless '{}' is allowed", feature,
                ast::NameOf(ast::kExtensionNames, extension));
}

void Module::PassLimit(std::string_view what) const {
  diagnostics_.Error(current ? SpanAt(OffsetOf(current)) : kNowhere, "spirv-limit",
                     "the module passes the limit on {}", what);
  Arena::Abandon(Failure::kReported);
}

void Module::Warn(const char* code, std::string_view message) const {
  diagnostics_.Add(Severity::kWarning, SpanAt(OffsetOf(current)), code, "{}", message);
}

}  // namespace umber::reader::spirv
