// SPDX-License-Identifier: Apache-2.0
//
// The entry point, through whose parameters and result everything comes and goes.

#include <algorithm>

#include "src/writer/msl/printer.h"

namespace umber::writer::msl {
namespace {

using ast::AddressSpace;
using ast::BuiltinValue;

std::string_view MetalAttributeOf(const ast::Io& io) {
  switch (io.builtin) {
    case BuiltinValue::kVertexIndex: return "vertex_id";
    case BuiltinValue::kInstanceIndex: return "instance_id";
    case BuiltinValue::kPosition: return "position";
    case BuiltinValue::kPointSize: return "point_size";
    case BuiltinValue::kClipDistances: return "clip_distance";
    case BuiltinValue::kFrontFacing: return "front_facing";
    case BuiltinValue::kSampleIndex: return "sample_id";
    case BuiltinValue::kSampleMask: return "sample_mask";
    case BuiltinValue::kPrimitiveIndex: return "primitive_id";
    case BuiltinValue::kLocalInvocationId: return "thread_position_in_threadgroup";
    case BuiltinValue::kLocalInvocationIndex: return "thread_index_in_threadgroup";
    case BuiltinValue::kGlobalInvocationId: return "thread_position_in_grid";
    case BuiltinValue::kWorkgroupId: return "threadgroup_position_in_grid";
    case BuiltinValue::kNumWorkgroups: return "threadgroups_per_grid";
    case BuiltinValue::kSubgroupInvocationId: return "thread_index_in_simdgroup";
    case BuiltinValue::kSubgroupSize: return "threads_per_simdgroup";
    case BuiltinValue::kSubgroupId: return "simdgroup_index_in_threadgroup";
    case BuiltinValue::kNumSubgroups: return "simdgroups_per_threadgroup";
    case BuiltinValue::kFragDepth:
      if (io.depth_mode == ast::DepthMode::kNone) return "depth(any)";
      return io.depth_mode == ast::DepthMode::kLess ? "depth(less)" : "depth(greater)";
    default: return "";
  }
}

// Empty for the default, center_perspective.
std::string_view MetalInterpolationOf(const ast::Variable& input) {
  const ast::Io& io = *input.io;
  if (io.interpolation == ast::Interpolation::kFlat || input.type->IsInteger()) return ", flat";
  const bool linear = io.interpolation == ast::Interpolation::kLinear;
  switch (io.sampling) {
    case ast::Sampling::kCentroid:
      return linear ? ", centroid_no_perspective" : ", centroid_perspective";
    case ast::Sampling::kSample: return linear ? ", sample_no_perspective" : ", sample_perspective";
    default: return linear ? ", center_no_perspective" : "";
  }
}

// Built-in inputs are parameters of their own.
bool IsInterfaceMember(const ast::Variable& variable, AddressSpace space) {
  return variable.space == space && (space == AddressSpace::kOutput || variable.io->location);
}

bool IsClipDistances(const ast::Variable& variable) {
  return variable.space == AddressSpace::kOutput &&
         variable.io->builtin == BuiltinValue::kClipDistances;
}

struct MetalTable {
  std::string_view name;
  uint32_t size;
};

MetalTable MetalTableOf(const ast::Type& type) {
  if (type.IsSampler()) return {"sampler", 16};
  return type.IsHandle() ? MetalTable{"texture", 128} : MetalTable{"buffer", kBufferIndices};
}

}  // namespace

void Printer::PrintEntrySignature() {
  const bool has_inputs = DeclareInterface(AddressSpace::kInput);
  returns_outputs_ = DeclareInterface(AddressSpace::kOutput);
  if (lowered_.stage == Stage::kCompute) {
    const auto& size = lowered_.workgroup_size;
    out_ << "[[max_total_threads_per_threadgroup(" << uint64_t{size[0]} * size[1] * size[2]
         << ")]]\nkernel";
  } else {
    out_ << ast::NameOf(ast::kStageNames, lowered_.stage);
  }
  out_ << (returns_outputs_ ? " umber_Outputs " : " void ") << NameOf(lowered_.entry_point())
       << '(';
  parameters_start_ = out_.size();
  if (has_inputs) {
    StartParameter();
    out_ << "umber_Inputs in [[stage_in]]";
  }
  for (const ast::ModuleVariable* variable : lowered_.variables) {
    if (variable->space != AddressSpace::kInput || variable->io->location) continue;
    StartParameter();
    PrintIoDeclaration(*variable);
  }
  PrintResourceParameters();
  PrintWorkgroupParameter();
  out_ << ')';
}

void Printer::StartParameter() {
  out_ << (out_.size() == parameters_start_ ? "\n    " : ",\n    ");
}

bool Printer::DeclareInterface(AddressSpace space) {
  const auto is_member = [&](const ast::Variable* v) { return IsInterfaceMember(*v, space); };
  if (std::none_of(lowered_.variables.begin(), lowered_.variables.end(), is_member)) return false;
  DeclareStruct(space == AddressSpace::kInput ? "umber_Inputs" : "umber_Outputs", [&] {
    for (const ast::ModuleVariable* variable : lowered_.variables) {
      if (!is_member(variable)) continue;
      NewLine();
      PrintIoDeclaration(*variable);
      out_ << ';';
    }
  });
  return true;
}

void Printer::PrintIoDeclaration(const ast::Variable& variable) {
  const bool is_array = IsClipDistances(variable);
  PrintDeclarator(is_array ? *variable.type->element : *variable.type, NameOf(variable));
  out_ << " [[";
  PrintIoAttributes(variable);
  out_ << "]]";
  if (is_array) out_ << " [" << variable.type->count << ']';
}

void Printer::PrintIoAttributes(const ast::Variable& variable) {
  const ast::Io& io = *variable.io;
  const bool is_input = variable.space == AddressSpace::kInput;
  if (!io.location) {
    const std::string_view attribute = MetalAttributeOf(io);
    if (attribute.empty()) job_.arena.InternalError("a built-in value was not lowered");
    out_ << attribute << (io.invariant && !is_input ? ", invariant" : "");
    return;
  }
  const auto require_below = [&](uint32_t limit, std::string_view what) {
    if (*io.location < limit) return;
    job_.diagnostics.Error(io.span, "unsupported", "MSL has only {} {}, so it has no location {}",
                           limit, what, *io.location);
  };
  if (is_input && lowered_.stage == Stage::kVertex) {
    require_below(31, "vertex attributes");
    out_ << "attribute(" << *io.location << ')';
  } else if (!is_input && lowered_.stage == Stage::kFragment) {
    require_below(8, "color attachments");
    out_ << "color(" << *io.location << ')';
    if (io.blend_src) out_ << ", index(" << *io.blend_src << ')';
  } else {
    out_ << "user(locn" << *io.location << ')' << (is_input ? MetalInterpolationOf(variable) : "");
  }
}

void Printer::PrintResourceParameters() {
  Map<uint64_t, bool> taken(job_.arena);
  for (size_t i = 0; i < lowered_.resources.size(); ++i) {
    const transform::Resource& resource = lowered_.resources[i];
    const ast::ModuleVariable& variable = *resource.variable;
    job_.output.slots[i].name = NameOf(variable);
    resources_[variable.id] = &resource;
    if (resource.holder != nullptr) {
      taken[uint64_t{kBufferIndices} << 32 | resource.holder->index] = true;
    }
  }
  for (const transform::Resource& resource : lowered_.resources) {
    if (resource.holder != nullptr) continue;
    const ast::ModuleVariable& variable = *resource.variable;
    const uint32_t index = variable.binding.binding;
    const MetalTable table = MetalTableOf(*variable.type);
    if (index >= table.size) {
      job_.diagnostics.Error(variable.span, "unsupported",
                             "MSL has only {} {} indices, so it cannot put '{}' at {}", table.size,
                             table.name, variable.name, index);
    } else if (std::exchange(taken[uint64_t{table.size} << 32 | index], true)) {
      job_.diagnostics.Error(kNowhere, "invalid-option", "two resources are put at {} index {}",
                             table.name, index);
    }
    StartParameter();
    PrintReference(variable);
    out_ << " [[" << table.name << '(' << index << ")]]";
  }
  for (const ArgumentBuffer& buffer : job_.options.argument_buffers) DeclareArgumentBuffer(buffer);
}

void Printer::DeclareArgumentBuffer(const ArgumentBuffer& buffer) {
  Vector<const ast::ModuleVariable*> members(job_.arena);
  for (const transform::Resource& resource : lowered_.resources) {
    if (resource.holder == &buffer) members.Push(resource.variable);
  }
  if (members.empty()) return;
  std::sort(members.begin(), members.end(),
            [](const auto* a, const auto* b) { return a->binding.binding < b->binding.binding; });
  text::Buffer type(job_.arena, 32);
  type << "umber_Group" << buffer.group;
  DeclareStruct(type.view(), [&] {
    for (const ast::ModuleVariable* member : members) {
      NewLine();
      PrintReference(*member, /*as_pointer=*/true);
      out_ << " [[id(" << member->binding.binding << ")]];";
    }
  });
  StartParameter();
  out_ << "constant " << type.view() << "& ";
  const size_t name = out_.size();
  out_ << "group" << buffer.group;
  Slot& slot = job_.output.slots.emplace_back();
  slot.kind = SlotKind::kArgumentBuffer;
  slot.source.group = buffer.group;
  slot.target.binding = buffer.index;
  slot.name = out_.view().substr(name);
  out_ << " [[buffer(" << buffer.index << ")]]";
}

// The host gives the memory. Before MSL 3.0, a kernel cannot itself declare a threadgroup matrix.
void Printer::PrintWorkgroupParameter() {
  const auto is_member = [](const ast::Variable* v) {
    return v->space == AddressSpace::kWorkgroup;
  };
  if (std::none_of(lowered_.variables.begin(), lowered_.variables.end(), is_member)) return;
  DeclareStruct("umber_Workgroup", [&] {
    for (const ast::ModuleVariable* variable : lowered_.variables) {
      if (!is_member(variable)) continue;
      NewLine();
      PrintDeclarator(*variable->type, NameOf(*variable));
      out_ << ';';
    }
  });
  StartParameter();
  out_ << "threadgroup umber_Workgroup& workgroup [[threadgroup(0)]]";
}

void Printer::PrintPrologue(const ast::Function& function) {
  if (&function != &lowered_.entry_point()) return;
  if (has_globals_) PrintGlobalsInitializer();
  if (returns_outputs_) NewLine() << "umber_Outputs out = {};";
  // [[clip_distance]] needs an array of C's kind, which cannot be assigned as a whole.
  for (const ast::ModuleVariable* variable : lowered_.variables) {
    if (!IsClipDistances(*variable)) continue;
    NewLine();
    PrintDeclarator(*variable->type, NameOf(*variable));
    out_ << ';';
  }
}

void Printer::PrintGlobalsInitializer() {
  Map<uint64_t, uint32_t> offsets_at(job_.arena);
  for (const HiddenValue& value : lowered_.hidden_values) {
    if (value.kind == HiddenKind::kBufferOffset) {
      offsets_at[BindingKey(value.resource)] = value.offset;
    }
  }
  NewLine() << "umber_Globals g = {";
  const size_t start = out_.size();
  for (const ast::ModuleVariable* variable : lowered_.variables) {
    if (variable->io != nullptr) continue;
    if (out_.size() != start) out_ << ", ";
    if (const transform::Resource* resource = resources_[variable->id]) {
      PrintBoundResource(*resource, offsets_at.Find(BindingKey(resource->source)));
    } else if (variable->space == AddressSpace::kWorkgroup) {
      out_ << "workgroup." << NameOf(*variable);
    } else if (variable->initializer != nullptr) {
      Print(variable->initializer);
    } else {
      out_ << "{}";
    }
  }
  out_ << "};";
}

// What the host bound, moved on by its dynamic offset. `offset_at` is where the immediate block has
// that, or null if there is none.
void Printer::PrintBoundResource(const transform::Resource& resource, const uint32_t* offset_at) {
  const ast::ModuleVariable& variable = *resource.variable;
  const bool moved = resource.kind <= SlotKind::kReadOnlyStorageBuffer && offset_at != nullptr;
  const bool is_reference = !variable.type->IsHandle() && !IsPointer(variable);
  if (is_reference && (moved || resource.holder != nullptr)) out_ << '*';
  if (moved) {
    out_ << "reinterpret_cast<";
    PrintPointee(variable);
    out_ << "*>(reinterpret_cast<";
    PrintAddressSpace(variable);
    out_ << (is_reference && resource.holder == nullptr ? "char*>(&" : "char*>(");
  }
  if (resource.holder != nullptr) out_ << "group" << resource.holder->group << '.';
  out_ << NameOf(variable);
  if (!moved) return;
  const auto* block = std::find_if(lowered_.resources.begin(), lowered_.resources.end(),
                                   [](const auto& r) { return r.kind == SlotKind::kImmediates; });
  out_ << ") + " << NameOf(*block->variable) << '[' << *offset_at / 4 << "])";
}

void Printer::PrintEntryEpilogue() {
  for (const ast::ModuleVariable* variable : lowered_.variables) {
    for (uint32_t i = 0; IsClipDistances(*variable) && i < variable->type->count; ++i) {
      const std::string_view name = NameOf(*variable);
      NewLine() << "out." << name << '[' << i << "] = " << name << '[' << i << "];";
    }
  }
  if (returns_outputs_) NewLine() << "return out;";
}

}  // namespace umber::writer::msl
