// SPDX-License-Identifier: Apache-2.0
//
// What the host binds: the entry point's parameters for it, and how `g` comes to refer to them.

#include <algorithm>
#include <bitset>

#include "src/base/inlining.h"
#include "src/writer/msl/printer.h"

namespace umber::writer::msl {
namespace {

// Metal numbers buffers, textures and samplers apart, each in an argument table of its own.
struct ArgumentTable {
  std::string_view name;
  uint32_t size;
  uint32_t id;
};
constexpr ArgumentTable kBufferTable = {"buffer", kBufferIndices, 0};
constexpr ArgumentTable kTextureTable = {"texture", 128, 1};
constexpr ArgumentTable kSamplerTable = {"sampler", 16, 2};

const ArgumentTable& ArgumentTableOf(const ast::Type& type) {
  if (type.IsSampler()) return kSamplerTable;
  return type.Is(ast::TypeKind::kTexture) ? kTextureTable : kBufferTable;
}

}  // namespace

void Printer::PrintResourceParameters() {
  std::bitset<kTextureTable.size> taken[3];  // By table. That of the textures is the longest.
  const auto take = [&](const ArgumentTable& table, uint32_t index) {
    const bool was_free = !taken[table.id][index];
    taken[table.id][index] = true;
    return was_free;
  };
  for (size_t i = 0; i < lowered_.resources.size(); ++i) {
    const transform::Resource& resource = lowered_.resources[i];
    job_.output.slots[i].name = NameOf(*resource.variable);
    if (resource.holder == nullptr) continue;
    holders_[resource.variable] = resource.holder;
    take(kBufferTable, resource.holder->index);
  }

  for (const transform::Resource& resource : lowered_.resources) {
    if (resource.holder != nullptr) continue;
    const ast::ModuleVariable& variable = *resource.variable;
    const uint32_t index = variable.binding.binding;
    const ArgumentTable& table = ArgumentTableOf(*ResourceOf(variable.type));
    const uint32_t count = transform::SlotCountOf(variable);
    const auto take_all = [&] {
      bool were_free = true;
      for (uint32_t i = 0; i < count; ++i) were_free &= take(table, index + i);
      return were_free;
    };
    if (uint64_t{index} + count > table.size) {
      job_.diagnostics.Error(variable.span, "unsupported",
                             "MSL has only {} {} indices, so it cannot put '{}' at {}", table.size,
                             table.name, variable.name, index);
    } else if (!take_all()) {
      job_.diagnostics.Error(kNowhere, "invalid-option", "two resources are put at {} index {}",
                             table.name, index);
    }
    StartParameter();
    PrintReference(variable);
    out_ << " [[" << table.name << '(' << index << ")]]";
  }
  for (const ArgumentBuffer& buffer : job_.options.argument_buffers) {
    PrintArgumentBufferParameter(buffer);
  }
}

// Also declares its structure and reports its slot. A buffer that would be empty is left out.
void Printer::PrintArgumentBufferParameter(const ArgumentBuffer& buffer) {
  Vector<const ast::ModuleVariable*> members(job_.arena);
  for (const transform::Resource& resource : lowered_.resources) {
    if (resource.holder == &buffer) members.Push(resource.variable);
  }
  if (members.empty()) return;
  // Metal wants the ids to rise.
  std::sort(members.begin(), members.end(),
            [](const auto* a, const auto* b) { return a->binding.binding < b->binding.binding; });

  for (size_t i = 1; i < members.size(); ++i) {
    const ast::ModuleVariable& array = *members[i - 1];
    const uint32_t count = transform::SlotCountOf(array);
    if (count == 1 || members[i]->binding.binding - array.binding.binding >= count) continue;
    job_.diagnostics.Error(
        array.span, "invalid-option",
        "'{}' takes {} ids of its argument buffer, so 'bindings' must move '{}' past them",
        array.name, count, members[i]->name);
  }

  text::Buffer type(job_.arena, 32);
  text::Buffer name(job_.arena, 32);
  type << "umber_Group" << buffer.group;
  name << "group" << buffer.group;
  DeclareStruct(type.view(), [&] {
    for (const ast::ModuleVariable* member : members) {
      NewLine();
      PrintReference(*member, /*as_pointer=*/true);
      out_ << " [[id(" << member->binding.binding << ")]];";
    }
  });
  StartParameter();
  out_ << "constant ";
  Qualify() << type.view() << "& " << name.view() << " [[buffer(" << buffer.index << ")]]";

  Slot& slot = job_.output.slots.emplace_back();
  slot.kind = SlotKind::kArgumentBuffer;
  slot.source.group = buffer.group;
  slot.target.binding = buffer.index;
  slot.name = name.view();
}

// The host gives the memory, since before MSL 3.0 a kernel cannot declare a threadgroup matrix.
void Printer::PrintWorkgroupParameter() {
  const auto is_member = [](const ast::Variable* variable) {
    return variable->space == ast::AddressSpace::kWorkgroup;
  };
  if (std::ranges::none_of(lowered_.variables, is_member)) return;
  DeclareStruct("umber_Workgroup", [&] {
    for (const ast::ModuleVariable* variable : lowered_.variables) {
      if (!is_member(variable)) continue;
      NewLine();
      PrintDeclarator(*variable->type, NameOf(*variable));
      out_ << ';';
    }
  });
  StartParameter();
  out_ << "threadgroup ";
  Qualify() << "umber_Workgroup& workgroup [[threadgroup(0)]]";
}

// The declaration of `g`. Within it, a module variable prints as what the host bound.
UMBER_NOINLINE void Printer::PrintGather(const ast::Call& gather) {
  Qualify() << "umber_Globals g = {";
  ForgetModuleUses();
  gathering_ = true;
  for (const ast::Expression* const& part : gather.arguments) {
    if (&part != gather.arguments.data()) out_ << ", ";
    const ast::Variable* variable = ast::VariableOf(part);
    variable != nullptr ? PrintVariable(*variable) : Print(part);
  }
  gathering_ = false;
  ForgetModuleUses();
  out_ << '}';
}

void Printer::PrintBound(const ast::Variable& variable) {
  if (variable.space == ast::AddressSpace::kWorkgroup) out_ << "workgroup.";
  if (const ArgumentBuffer* const* holder = holders_.Find(&variable)) {
    // An argument buffer has a pointer where `g` wants a reference.
    if (!variable.type->IsHandle() && !IsPointer(variable)) out_ << '*';
    out_ << "group" << (*holder)->group << '.';
  }
  out_ << NameOf(variable);
}

// A whole buffer, moved on by a number of bytes.
void Printer::PrintAtOffset(const ast::Call& place) {
  const ast::Variable& buffer = *ast::VariableOf(place.arguments[0]);
  const bool is_reference = !IsPointer(buffer);
  out_ << (is_reference ? "*" : "") << "reinterpret_cast<";
  PrintPointee(buffer);
  out_ << "*>(reinterpret_cast<";
  PrintAddressSpace(buffer);
  out_ << "char*>(" << (is_reference ? "&" : "");
  Spell("$0) + $1)", place.arguments);
}

}  // namespace umber::writer::msl
