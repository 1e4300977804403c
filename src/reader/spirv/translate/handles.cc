// SPDX-License-Identifier: Apache-2.0
//
// The declarations and bindings of textures and samplers, which depend on how they are used.
#include <algorithm>
#include <iterator>

#include "src/ast/declaration.h"
#include "src/ast/names/predeclared.h"
#include "src/reader/spirv/translate/translator.h"

namespace umber::reader::spirv {
namespace {

constexpr uint32_t kImageFormats[] = {
    spv::ImageFormatUnknown,
#define TEXEL_FORMAT(Name, name, channel, channels, tier1, spirv, glsl) spv::ImageFormat##spirv,
#include "src/ast/types/texel_formats.def"
};

std::string_view NameOrResource(const Variable& variable) {
  return variable.name.empty() ? (variable.type->kind == Type::kSampler ? "sampling" : "image")
                               : variable.name;
}

}  // namespace

Instruction ImageTypeOf(const Variable& variable, const Module& module) {
  const Type* type =
      variable.type->kind == Type::kSampledImage ? variable.type->element : variable.type;
  if (type->kind != Type::kImage) module.Invalid("an operand is not an image");
  if (!type->lack.empty()) module.Refuse(type->lack);
  if (type->element->shape == nullptr) module.Invalid("an image's texels are not numbers");
  return type->definition;
}

BindingPoint Translator::Displaced(BindingPoint point, uint64_t distance) {
  if (point.binding + distance > INT32_MAX) module_.Refuse("a binding past 2147483647");
  return {point.group, static_cast<uint32_t>(point.binding + distance)};
}

Node* Translator::TextureOf(Variable& variable) {
  if (variable.pass != pass_) Renew(variable);
  if (variable.global != nullptr) return &variable.global->reference;
  const Instruction image = ImageTypeOf(variable, module_);
  const uint32_t dimension = image[3];
  if (dimension == spv::DimBuffer) module_.Refuse("texel buffers");
  if (dimension > spv::DimCube && dimension != spv::DimSubpassData)
    module_.Refuse("rectangle images");
  if (image[5] != 0 && image[6] != 0) module_.Refuse("arrays of multisampled images");
  if (image[5] != 0 && (dimension == spv::Dim1D || dimension == spv::Dim3D)) {
    module_.Refuse("arrays of 1D or 3D images");
  }
  if (image[6] != 0 && IsStorageImage(image)) module_.Refuse("multisampled storage images");
  const BindingPoint own = variable.whole != nullptr ? variable.whole->binding : variable.binding;
  variable.is_depth |= std::ranges::count(options_.depth_textures, own) != 0;

  return HandleOf(variable);
}

Node* Translator::HandleOf(Variable& variable) {
  if (variable.pass != pass_) Renew(variable);
  if (variable.global != nullptr) return &variable.global->reference;
  Global* global = variable.global =
      NewGlobal(Global::kVariable, nullptr, NameOrResource(variable));
  global->word = module_.OffsetOf(variable.definition);
  global->space = AddressSpace::kHandle;
  global->binding = variable.binding;
  global->array_count = variable.array_count;
  global->handle[0] = "acceleration_structure";  // `SpellTexture` spells the others.
  if (variable.index != 0) global->split_from = variable.whole->binding;
  return &global->reference;
}

// The element of `handle` that `pointer` names, if that is a binding array.
Node* Translator::Subscripted(Node* handle, const Pointer& pointer) {
  return pointer.variable->array_count ? Index(handle, pointer.pending_index) : handle;
}

Node* Translator::SamplerOf(Variable& variable, bool compares) {
  if (variable.type->kind != Type::kSampler && variable.type->kind != Type::kSampledImage) {
    module_.Invalid("an operand is not a sampler");
  }
  if (variable.pass != pass_) Renew(variable);
  Global*& global = variable.samplers[compares ? 1 : 0];
  if (global == nullptr) {
    global = NewGlobal(Global::kVariable, nullptr, NameOrResource(variable));
    global->word = module_.OffsetOf(variable.definition);
    global->space = AddressSpace::kHandle;
    global->array_count = variable.array_count;
    global->handle[0] = compares ? "sampler_comparison" : "sampler";
  }
  return &global->reference;
}

ast::TexelFormat Translator::FormatOf(const Variable& variable) {
  const uint32_t declared = ImageTypeOf(variable, module_)[8];
  if (declared != spv::ImageFormatUnknown) {
    const auto* found = std::ranges::find(kImageFormats, declared);
    if (found == std::end(kImageFormats)) module_.Refuse("the format of this storage image");
    if (declared == spv::ImageFormatR64ui) Require(Extension::kTextureAtomic, "64-bit images");
    return static_cast<ast::TexelFormat>(found - kImageFormats);
  }
  const BindingPoint own = variable.whole != nullptr ? variable.whole->binding : variable.binding;
  std::string_view name;
  for (const SpirvOptions::ImageFormat& each : options_.image_formats) {
    if (each.binding ? *each.binding == own : name.empty()) name = each.format;
  }
  if (name.empty()) {
    module_.Refuse(Format(arena_,
                          "a storage image without a format; name one for binding {}:{} in "
                          "the reader's image formats",
                          own.group, own.binding));
  }
  // The names were checked before the module was read.
  return ast::FindPredeclared(name).format;
}

void Translator::SpellTexture(Variable& variable) {
  const Instruction image = ImageTypeOf(variable, module_);
  const bool is_storage = IsStorageImage(image);
  constexpr std::string_view kDimensions[] = {"1d", "2d", "3d", "cube"};
  std::string_view dimension =
      kDimensions[image[3] <= spv::DimCube ? image[3] : uint32_t{spv::Dim2D}];
  bool is_arrayed = image[5] != 0;
  if (is_storage && image[3] == spv::DimCube) {
    dimension = "2d";
    is_arrayed = true;
  }
  auto& [name, first, second] = variable.global->handle;
  name = arena_.Concatenate({"texture_",
                             is_storage          ? "storage_"
                             : variable.is_depth ? "depth_"
                                                 : "",
                             image[6] != 0 ? "multisampled_" : "", dimension,
                             is_arrayed ? "_array" : ""});
  if (is_storage) {
    first = NameOf(ast::kTexelFormatNames, FormatOf(variable));
    // An image whose size alone is asked for keeps the access that it is declared with.
    const bool writes =
        variable.is_written ||
        (!variable.is_read && !module_[variable.definition[2]].Find(spv::DecorationNonWritable));
    second = !writes ? "read" : variable.is_read ? "read_write" : "write";
    if (variable.has_atomic_texels) second = "atomic";
    variable.global->is_written = variable.is_written;
  } else if (!variable.is_depth) {
    first = forms_.OfValue(types_[image[2]])->name;
  }
}

// A sampler keeps its binding unless an image has it too, or it needs two types. The rule looks at
// nothing but the resource itself, so every stage finds the same bindings.
void Translator::BindResources() {
  Map<uint64_t, bool> images(arena_);
  const bool has_samplers = std::ranges::any_of(
      used_variables_, [](const Variable* each) { return each->type->kind == Type::kSampler; });
  for (const Instruction in : has_samplers ? module_.variables.list() : List<Instruction>()) {
    if (in[3] != spv::StorageClassUniformConstant) continue;
    module_.current = in;
    Instruction type = module_.DefinitionOf(module_.DefinitionOf(in[1])[3]);
    if (type.op() == spv::OpTypeArray || type.op() == spv::OpTypeRuntimeArray)
      type = module_.DefinitionOf(type[2]);
    if (type.op() != spv::OpTypeImage) continue;
    const Entry& entry = module_[in[2]];
    images[ast::BindingKey({entry.Find(spv::DecorationDescriptorSet).value_or(0),
                            entry.Find(spv::DecorationBinding).value_or(0)})] = true;
  }

  for (Variable* variable : used_variables_) {
    if (!variable->type->IsHandle()) continue;
    module_.current = variable->definition;
    if (variable->global != nullptr && variable->type->kind != Type::kAccelerationStructure)
      SpellTexture(*variable);
    const BindingPoint own =
        variable->whole != nullptr ? variable->whole->binding : variable->binding;
    const bool is_combined = variable->type->kind == Type::kSampledImage;
    const bool is_shared = is_combined || images.Find(ast::BindingKey(own)) != nullptr;
    for (const uint32_t compares : {0U, 1U}) {
      Global* sampler = variable->samplers[compares];
      if (sampler == nullptr) continue;
      const bool is_second = compares != 0 && variable->samplers[0] != nullptr;
      const bool moves = is_shared || is_second;
      sampler->binding =
          Displaced(variable->binding,
                    moves ? uint64_t{options_.sampler_binding_offset} * (compares + 1) : 0);
      if (moves || variable->index != 0) sampler->split_from = own;
      sampler->name = arena_.Concatenate(
          {sampler->name, is_second ? "_comparison" : "", is_combined ? "_sampler" : ""});
    }
  }
}

}  // namespace umber::reader::spirv
