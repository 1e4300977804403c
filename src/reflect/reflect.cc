// SPDX-License-Identifier: Apache-2.0

#include "src/reflect/reflect.h"

#include <algorithm>
#include <utility>

#include "src/base/sort_unique.h"
#include "src/reflect/budget.h"
#include "src/reflect/builtin_uses.h"
#include "src/reflect/types.h"
#include "src/transform/pipeline/spec_ids.h"

namespace umber::reflect {
namespace {

using ast::AddressSpace;
using ast::DeclarationKind;
using VariableKind = VariableInfo::Kind;

VariableKind KindOfVariable(const ast::Variable& variable) {
  switch (variable.space) {
    case AddressSpace::kUniform: return VariableKind::kUniformBuffer;
    case AddressSpace::kStorage: return VariableKind::kStorageBuffer;
    case AddressSpace::kImmediate: return VariableKind::kImmediate;
    case AddressSpace::kWorkgroup: return VariableKind::kWorkgroup;
    case AddressSpace::kHandle: break;
    default: return VariableKind::kPrivate;
  }
  const ast::Type* type = ResourceOf(variable.type);
  if (type == ast::kSamplerType) return VariableKind::kSampler;
  if (type == ast::kComparisonSamplerType) return VariableKind::kComparisonSampler;
  if (type == ast::kAccelerationStructureType) return VariableKind::kAccelerationStructure;
  switch (type->texture) {
    case ast::TextureKind::kSampled: return VariableKind::kSampledTexture;
    case ast::TextureKind::kMultisampled: return VariableKind::kMultisampledTexture;
    case ast::TextureKind::kDepth: return VariableKind::kDepthTexture;
    case ast::TextureKind::kDepthMultisampled: return VariableKind::kDepthMultisampledTexture;
    case ast::TextureKind::kStorage: return VariableKind::kStorageTexture;
    case ast::TextureKind::kExternal: break;
  }
  return VariableKind::kExternalTexture;
}

VariableInfo::Access AccessOf(ast::Access access) {
  if (!ast::CanWrite(access)) return VariableInfo::Access::kRead;
  return ast::CanRead(access) ? VariableInfo::Access::kReadWrite : VariableInfo::Access::kWrite;
}

void DescribeTexture(const ast::Type& type, VariableInfo& info) {
  using Dimension = VariableInfo::Dimension;
  using SampleType = VariableInfo::SampleType;
  constexpr Dimension kDimensions[] = {Dimension::k1d, Dimension::k2d,   Dimension::k2dArray,
                                       Dimension::k3d, Dimension::kCube, Dimension::kCubeArray};
  info.dimension = kDimensions[static_cast<size_t>(type.dimension)];
  const bool is_depth = info.kind == VariableKind::kDepthTexture ||
                        info.kind == VariableKind::kDepthMultisampledTexture;
  info.sample_type = is_depth                        ? SampleType::kDepth
                     : type.element == ast::kI32Type ? SampleType::kSint
                     : type.element->IsUnsigned()    ? SampleType::kUint
                                                     : SampleType::kFloat;
  if (info.kind != VariableKind::kStorageTexture) return;
  info.access = type.Has(ast::kHasAtomic) ? VariableInfo::Access::kAtomic : AccessOf(type.access);
  info.texel_format = NameOf(ast::kTexelFormatNames, type.format);
}

// The public enums list these as the syntax tree's do.
static_assert(static_cast<int>(InterfaceInfo::Interpolation::kFlat) ==
              static_cast<int>(ast::Interpolation::kFlat));
static_assert(static_cast<int>(InterfaceInfo::Sampling::kEither) ==
              static_cast<int>(ast::Sampling::kEither));

void DescribeInterpolation(const ast::Io& io, InterfaceInfo& info) {
  using Interpolation = InterfaceInfo::Interpolation;
  using Sampling = InterfaceInfo::Sampling;
  info.interpolation = static_cast<Interpolation>(io.interpolation);
  info.sampling = static_cast<Sampling>(io.sampling);
  if (info.interpolation == Interpolation::kNone) info.interpolation = Interpolation::kPerspective;
  if (info.sampling != Sampling::kNone) return;
  info.sampling = info.interpolation == Interpolation::kFlat ? Sampling::kFirst : Sampling::kCenter;
}

// 0 if overrides decide.
uint32_t ConstantSize(const ast::Expression* size) {
  const ast::Value* value = ast::ValueOf(size);
  return value != nullptr ? static_cast<uint32_t>(value->lanes[0].AsInt()) : 0;
}

class Reflector {
 public:
  Reflector(const ast::Module& module, WorkBudget& work)
      : module_(module),
        budget_(work),
        types_(result_.types, budget_),
        indices_(module.declarations.size()),
        last_gathered_by_(module.declarations.size()),
        last_reached_by_(module.declarations.size()) {}

  std::optional<Reflection> Run() {
    for (const ast::Declaration* declaration : module_.declarations) {
      if (budget_.ok()) Add(*declaration);
    }
    for (const ast::Declaration* declaration : module_.ordered) {
      if (declaration->kind == DeclarationKind::kFunction && budget_.ok()) {
        GatherVariables(declaration->As<ast::Function>());
      }
    }
    builtin_uses_ = FindBuiltinUses(module_, budget_);
    for (const ast::Function* function : module_.entry_points) {
      if (budget_.ok()) AddEntryPoint(*function);
    }
    if (!budget_.ok()) return Reflection{.too_large = true};
    if (!AddSpecIds()) return std::nullopt;
    result_.workgroup_size_spec_ids = {0, 1, 2};
    return std::move(result_);
  }

 private:
  template <typename Info>
  Info& Append(std::vector<Info>& list, const ast::Declaration& declaration) {
    budget_.Spend(Budget::kObject);
    indices_[declaration.id] = static_cast<uint32_t>(list.size());
    list.emplace_back().name = declaration.name;
    return list.back();
  }

  void Add(const ast::Declaration& declaration) {
    switch (declaration.kind) {
      case DeclarationKind::kVar: return AddVariable(declaration.As<ast::ModuleVariable>());
      case DeclarationKind::kOverride: return AddOverride(declaration.As<ast::ModuleVariable>());
      case DeclarationKind::kConst: return AddConstant(declaration.As<ast::Variable>());
      case DeclarationKind::kFunction: return AddFunction(declaration.As<ast::Function>());
      case DeclarationKind::kStruct:
        types_.IndexOf(*declaration.As<ast::StructDeclaration>().type);
        return;
      default: return;
    }
  }

  void AddVariable(const ast::ModuleVariable& variable) {
    VariableInfo& info = Append(result_.variables, variable);
    info.kind = KindOfVariable(variable);
    info.type = types_.IndexOf(*variable.type);
    info.access = AccessOf(variable.access);
    const bool is_buffer =
        variable.space == AddressSpace::kUniform || variable.space == AddressSpace::kStorage;
    if (is_buffer) info.min_binding_size = variable.type->size;
    if (is_buffer || variable.type->IsHandle()) info.binding = variable.binding;
    info.split_from = variable.split_from;
    const ast::Type* resource = ResourceOf(variable.type);
    if (resource != variable.type) info.binding_array_size = variable.type->count;
    if (resource->Is(ast::TypeKind::kTexture)) DescribeTexture(*resource, info);
  }

  void AddOverride(const ast::ModuleVariable& variable) {
    OverrideInfo& info = Append(result_.overrides, variable);
    info.id = variable.override_id;
    info.type = types_.IndexOf(*variable.type);
    info.has_explicit_id = variable.has_explicit_id;
    info.has_default = variable.initializer != nullptr;
    if (const ast::Value* value = info.has_default ? ValueOf(variable.initializer) : nullptr) {
      const ast::Lane lane = value->lanes[0];
      info.default_value = variable.type->IsFloat()      ? lane.AsFloat()
                           : variable.type->IsUnsigned() ? static_cast<double>(lane.bits)
                                                         : static_cast<double>(lane.AsInt());
    }
  }

  void AddConstant(const ast::Variable& constant) {
    ConstantInfo& info = Append(result_.constants, constant);
    info.type = types_.IndexOf(*constant.type);
    info.scalars = ScalarsOf(*ValueOf(constant.initializer), budget_);
  }

  void AddFunction(const ast::Function& function) {
    FunctionInfo& info = Append(result_.functions, function);
    info.stage = function.stage;
    budget_.Spend(Budget::kObject * function.parameters.size());
    for (const ast::Variable* parameter : function.parameters) {
      info.parameters.push_back({std::string(parameter->name), types_.IndexOf(*parameter->type)});
    }
    if (function.return_type != ast::kVoidType) {
      info.return_type = types_.IndexOf(*function.return_type);
    }
  }

  FunctionInfo& InfoOf(const ast::Function& function) {
    return result_.functions[indices_[function.id]];
  }

  // Its callees have had their turn.
  void GatherVariables(const ast::Function& function) {
    FunctionInfo& info = InfoOf(function);
    for (const ast::Use& use : function.summary.uses) {
      if (use.variable->kind != DeclarationKind::kVar) continue;
      info.direct_variables.push_back(indices_[use.variable->id]);
    }
    SortUnique(info.direct_variables);
    const auto add = [&](const std::vector<uint32_t>& variables) {
      for (const uint32_t variable : variables) {
        if (std::exchange(last_gathered_by_[variable], &function) != &function)
          info.variables.push_back(variable);
      }
    };
    add(info.direct_variables);
    for (const ast::CallSite& call : function.summary.calls) {
      const std::vector<uint32_t>& more = InfoOf(*call.callee).variables;
      if (!budget_.Spend(more.size())) return;
      add(more);
    }
    SortUnique(info.variables);
    budget_.Spend(Budget::kListItem * info.variables.size());
  }

  void AddEntryPoint(const ast::Function& function) {
    budget_.Spend(4 * Budget::kObject);
    const auto index = static_cast<uint32_t>(result_.entry_points.size());
    EntryPointInfo& entry = result_.entry_points.emplace_back();
    entry.name = function.name;
    entry.stage = function.stage;
    entry.function = indices_[function.id];
    entry.variables = InfoOf(function).variables;
    for (const ast::Variable* parameter : function.parameters) {
      AddInterface(*parameter->type, parameter->io, entry.stage == Stage::kFragment, entry.inputs);
    }
    AddInterface(*function.return_type, function.return_io, entry.stage == Stage::kVertex,
                 entry.outputs);
    if (entry.stage == Stage::kCompute) AddWorkgroupSize(function, entry);

    AddReached(function, index);
    SortUnique(entry.overrides);
    SortUnique(entry.texture_uses);
    SortUnique(entry.level_count_textures);
    SortUnique(entry.sample_count_textures);
  }

  // `ast::ReachOf` would build a hash set for each entry point. Here all share one set of marks.
  void AddReached(const ast::Function& root, uint32_t entry_index) {
    EntryPointInfo& entry = result_.entry_points[entry_index];
    const auto reach = [&](const ast::Declaration* declaration) {
      if (std::exchange(last_reached_by_[declaration->id], &root) != &root) {
        pending_.push_back(declaration);
      }
    };
    reach(&root);
    while (!pending_.empty()) {
      const ast::Declaration& declaration = *pending_.back();
      pending_.pop_back();
      if (declaration.kind != DeclarationKind::kFunction) {
        const auto& variable = declaration.As<ast::ModuleVariable>();
        for (const ast::Use& use : variable.uses) reach(use.variable);
        AddUse(variable, entry);
        continue;
      }
      const auto& function = declaration.As<ast::Function>();
      const ast::Summary& summary = function.summary;
      for (const ast::Use& use : summary.uses) reach(use.variable);
      for (const ast::CallSite& call : summary.calls) reach(call.callee);
      const BuiltinUses& uses = builtin_uses_[function.id];
      budget_.Spend(Budget::kVisit * (1 + uses.closed.size()) + summary.uses.size() +
                    summary.calls.size());
      InfoOf(function).entry_points.push_back(entry_index);
      for (const HandleUse& use : uses.closed) AddHandleUse(use, entry);
      entry.uses_fine_derivatives |= uses.fine_derivatives;
    }
  }

  static void AddWorkgroupSize(const ast::Function& function, EntryPointInfo& entry) {
    for (size_t axis = 0; axis < entry.workgroup_size.size(); ++axis) {
      const ast::Expression* size = function.workgroup_size[axis];
      entry.workgroup_size[axis] = size != nullptr ? ConstantSize(size) : 1;
    }
    if (function.subgroup_size != nullptr) {
      entry.subgroup_size = ConstantSize(function.subgroup_size);
    }
    entry.workgroup_memory_size = 0;
  }

  void AddInterface(const ast::Type& type, const ast::Io* io, bool between_stages,
                    std::vector<InterfaceInfo>& list) {
    if (type.Is(ast::TypeKind::kVoid)) return;
    if (type.Is(ast::TypeKind::kStruct)) {
      for (const ast::StructMember& member : type.AsStruct().members) {
        AddInterface(*member.type, member.io, between_stages, list);
      }
      return;
    }
    if (!budget_.Spend(Budget::kObject + io->name.size())) return;
    InterfaceInfo& info = list.emplace_back();
    info.name = io->name;
    info.type = types_.IndexOf(type);
    info.scalar = KindOf(type.IsScalar() ? type.kind : type.element->kind);
    info.components = type.IsScalar() ? 1 : type.count;
    info.location = io->location;
    info.blend_src = io->blend_src;
    info.builtin = NameOf(ast::kBuiltinValueNames, io->builtin);
    info.invariant = io->invariant;
    info.color = io->color;
    if (between_stages && io->location) DescribeInterpolation(*io, info);
  }

  void AddUse(const ast::ModuleVariable& variable, EntryPointInfo& entry) {
    budget_.Spend(8 + variable.uses.size());
    const ast::Type& type = *variable.type;
    if (variable.kind == DeclarationKind::kVar && variable.space != AddressSpace::kPrivate) {
      budget_.Spend(Budget::kMapLine + (entry.name.size() + variable.name.size()) / 4);
    }
    if (variable.kind == DeclarationKind::kOverride) {
      entry.overrides.push_back(indices_[variable.id]);
    } else if (variable.space == AddressSpace::kImmediate) {
      entry.immediate_slots = AccessibleSlots(type, budget_);
      entry.immediate_size = static_cast<uint32_t>(4 * entry.immediate_slots.size());
    } else if (variable.space == AddressSpace::kWorkgroup && entry.workgroup_memory_size) {
      *entry.workgroup_memory_size += ast::RoundUp(16, type.size);
      if (type.override_count != nullptr) entry.workgroup_memory_size.reset();
    }
  }

  void AddHandleUse(const HandleUse& use, EntryPointInfo& entry) {
    if (use.view_end == 0) return AddTextureUse(use, entry);
    VariableInfo& buffer = result_.variables[indices_[use.resource]];
    // A buffer that has a size of its own keeps it.
    if (buffer.binding && result_.types[buffer.type].size == 0) {
      buffer.min_binding_size = std::max(buffer.min_binding_size, use.view_end);
    }
  }

  void AddTextureUse(const HandleUse& use, EntryPointInfo& entry) const {
    const uint32_t texture = indices_[use.resource];
    const VariableInfo& info = result_.variables[texture];
    if (info.kind == VariableKind::kStorageTexture) return;
    const bool is_depth = info.sample_type == VariableInfo::SampleType::kDepth;
    std::optional<uint32_t> sampler;
    if (use.sampler != kNoHandle) {
      sampler = indices_[use.sampler];
      entry.samples_depth_without_comparison |=
          is_depth && result_.variables[*sampler].kind == VariableKind::kSampler;
    }
    entry.texture_uses.push_back({texture, sampler});
    entry.loads_depth_texture |= is_depth && use.op == ast::Op::kTextureLoad;
    if (use.reads_level_count) entry.level_count_textures.push_back(texture);
    if (use.reads_sample_count) entry.sample_count_textures.push_back(texture);
  }

  // This walks what each kernel reaches, which the budget has allowed once already.
  // Returns false if memory runs out.
  bool AddSpecIds() {
    Arena arena;
    List<std::optional<uint32_t>> ids;
    if (arena.Run([&] { ids = transform::SpecIdsOf(module_, arena); }) != Failure::kNone)
      return false;
    for (const ast::Declaration* declaration : module_.declarations) {
      const uint32_t id = declaration->id;
      if (declaration->kind == DeclarationKind::kOverride) {
        result_.overrides[indices_[id]].spec_id = ids[id];
      } else if (declaration->kind == DeclarationKind::kVar) {
        result_.variables[indices_[id]].count_spec_id = ids[id];
      }
    }
    return true;
  }

  const ast::Module& module_;
  Reflection result_;
  Budget budget_;
  TypeList types_;
  std::vector<uint32_t> indices_;  // By `Declaration::id`: its place in the list of its kind.
  std::vector<BuiltinUses> builtin_uses_;
  std::vector<const ast::Function*> last_gathered_by_;  // By the index of a variable.
  std::vector<const ast::Function*> last_reached_by_;   // By `Declaration::id`.
  std::vector<const ast::Declaration*> pending_;
};

}  // namespace

std::optional<Reflection> ReflectModule(const ast::Module& module, WorkBudget& work) {
  return Reflector(module, work).Run();
}

}  // namespace umber::reflect
