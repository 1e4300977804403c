// SPDX-License-Identifier: Apache-2.0
//
// The shader as a whole: its version and extensions, its module variables and its functions.

#include <algorithm>

#include "src/writer/glsl/printer.h"
#include "src/writer/glsl/transforms/transforms.h"

namespace umber::writer::glsl {
namespace {

using ast::AddressSpace;

struct Availability {
  std::string_view what;
  Since first;         // The first versions that have it, if only through the extension.
  Since core = first;  // The first that need no extension for it.
  std::string_view extension = {};
};

constexpr Since kAlways = {300, 330};
constexpr Since kInNone = {kNever, kNever};

// Indexed by `Feature`. One that is only ever needed along with another, as the later subgroup rows
// are, claims to be in every version: then the lack is reported once, by the other's row.
constexpr Availability kAvailability[] = {
    {"compute shaders", {310, 430}},
    {"storage buffers", {310, 430}},
    {"storage textures", {310, 420}, {310, 430}, "GL_ARB_shader_image_size"},
    {"multisampled textures", {310, 330}},
    {"cube array textures", {310, 400}, {320, 400}, "GL_EXT_texture_cube_map_array"},
    {"cube array textures", kAlways, kInNone, "GL_EXT_texture_shadow_lod"},
    {"f16", {310, 450}, kInNone, "GL_AMD_gpu_shader_half_float"},
    {"64-bit atomics", kInNone},
    {"sample index or mask", {310, 400}, {320, 400}, "GL_OES_sample_variables"},
    {"per-sample interpolation", {300, 400}, {320, 400}, "GL_OES_shader_multisample_interpolation"},
    {"clip distances", {kNever, 330}},
    {"dual-source blending", kAlways, {kNever, 330}, "GL_EXT_blend_func_extended"},
    {"primitive index", {310, 330}, {320, 330}, "GL_EXT_geometry_shader"},
    {"subgroups", {310, 430}, kInNone, "GL_KHR_shader_subgroup_basic"},
    {"subgroups", kAlways, kInNone, "GL_KHR_shader_subgroup_vote"},
    {"subgroups", kAlways, kInNone, "GL_KHR_shader_subgroup_arithmetic"},
    {"subgroups", kAlways, kInNone, "GL_KHR_shader_subgroup_ballot"},
    {"subgroups", kAlways, kInNone, "GL_KHR_shader_subgroup_shuffle"},
    {"subgroups", kAlways, kInNone, "GL_KHR_shader_subgroup_shuffle_relative"},
    {"subgroups", kAlways, kInNone, "GL_KHR_shader_subgroup_quad"},
    {"subgroups", kAlways, kInNone, "GL_EXT_shader_subgroup_extended_types_float16"},
    {"64-bit integers", {kNever, 400}, kInNone, "GL_ARB_gpu_shader_int64"},
    {"f64", {kNever, 400}},
    {"texture atomics", {310, 420}, {320, 420}, "GL_OES_shader_image_atomic"},
    {"early depth tests", {310, 420}},
    {"barycentrics", {320, 450}, kInNone, "GL_EXT_fragment_shader_barycentric"},
    {"view index, which it ties to a fixed number of views", kInNone},
    {"choice of subgroup size", kInNone},
};
static_assert(std::size(kAvailability) == static_cast<size_t>(Feature::kSubgroupSizeControl) + 1);

constexpr std::string_view kImageFormats[] = {
    "",
#define TEXEL_FORMAT(Name, name, type, channels, tier1, spirv, glsl) glsl,
#include "src/ast/types/texel_formats.def"
};

constexpr std::string_view kEsImageFormats[] = {
    "r32f",    "r32i",    "r32ui",    "rgba8",   "rgba8_snorm", "rgba8i",  "rgba8ui",
    "rgba16f", "rgba16i", "rgba16ui", "rgba32f", "rgba32i",     "rgba32ui"};

}  // namespace

constexpr auto kShapedNames = text::ShapedNamesOf(builtin::Language::kGlsl);

Printer::Printer(const Job& job)
    : text::Printer(job, {.language = builtin::Language::kGlsl,
                          .shaped_names = kShapedNames.data(),
                          .has_f32_suffix = false,
                          .f16_suffix = "hf",
                          .numbers_files = true,
                          .f64_suffix = "lf"}),
      language_(job.options),
      layouts_(job.arena),
      uniform_names_(job.arena),
      webgl_types_(job.arena) {}

void Printer::PrintShader() {
  const ast::Function& source = *lowered_.source_entry_point;
  if (lowered_.stage == Stage::kCompute) Require(Feature::kCompute, source.span);
  if (source.subgroup_size != nullptr) {
    Require(Feature::kSubgroupSizeControl, source.subgroup_size->span);
  }
  if (source.early_depth_test == ast::DepthMode::kForce)
    Require(Feature::kEarlyDepthTests, source.span);
  if (job_.diagnostics.has_errors()) return;

  for (size_t i = 0; i < lowered_.resources.size(); ++i) {
    TopLevel([&] { job_.output.slots[i].name = DeclareResource(lowered_.resources[i]); });
  }
  for (const ast::Variable* constant : lowered_.constants) {
    TopLevel([&] { DeclareGlobal("const ", *constant); });
  }
  for (const ast::ModuleVariable* variable : lowered_.variables) {
    if (variable->space == AddressSpace::kHandle || IsBufferSpace(variable->space)) continue;
    TopLevel([&] { DeclareVariable(*variable); });
  }
  for (const ast::Function* function : lowered_.functions) PrintFunction(*function);
  if (language_.IsWebGl()) CheckWebGlDepths();
  PrintHeader();
  Finish();
  job_.output.entry_point = "main";
  job_.output.version = {language_.number / 100, language_.number / 10 % 10};
}

// Notes the feature for the header, and reports it once if this version lacks it.
void Printer::Require(Feature feature, Span span) {
  if (Uses(feature)) return;
  const auto index = static_cast<uint32_t>(feature);
  features_ |= 1U << index;
  if (!language_.Has(kAvailability[index].first)) {
    language_.ReportLack(job_.diagnostics, span, kAvailability[index].what);
  }
}

void Printer::PrintHeader() {
  out_ << "#version " << language_.number << (language_.IsEs() ? " es\n" : "\n");
  for (uint32_t i = 0; features_ >> i != 0; ++i) {
    const Availability& feature = kAvailability[i];
    if ((features_ >> i & 1) != 0 && !language_.Has(feature.core) && !feature.extension.empty()) {
      out_ << "#extension " << feature.extension << " : require\n";
      NeedFeature(feature.extension);
    }
  }
  if (language_.IsEs()) out_ << "precision highp float;\nprecision highp int;\n";
  if (Uses(Feature::kEarlyDepthTests)) out_ << "layout(early_fragment_tests) in;\n";
  if (lowered_.stage == Stage::kCompute) {
    const auto [x, y, z] = lowered_.workgroup_size;
    out_ << "layout(local_size_x = " << x << ", local_size_y = " << y << ", local_size_z = " << z
         << ") in;\n";
  }
  out_ << '\n';
}

void Printer::DeclareVariable(const ast::ModuleVariable& variable) {
  span_ = variable.span;
  if (IsIo(variable)) {
    return variable.io->location ? DeclareLocation(variable) : DeclareBuiltinValue(variable);
  }
  if (variable.space == AddressSpace::kWorkgroup) DeclareGlobal("shared ", variable);
  if (variable.space == AddressSpace::kPrivate) DeclareGlobal("", variable);
}

void Printer::DeclareGlobal(std::string_view qualifier, const ast::Variable& variable) {
  out_ << qualifier;
  PrintDeclare(variable);
  out_ << ';';
}

// Returns the name by which the host finds it.
std::string_view Printer::DeclareResource(const transform::Resource& resource) {
  span_ = resource.variable->span;
  if (resource.kind == SlotKind::kAccelerationStructure) Refuse("GLSL", "ray queries");
  if (resource.variable->type->IsHandle()) return DeclareTexture(resource);
  if (resource.kind == SlotKind::kImmediates && job_.options.glsl_plain_uniforms) {
    return DeclarePlainUniform(*resource.variable);
  }
  return DeclareBlock(*resource.variable);
}

// The linker takes two uniforms of one name for the same one. Stages are compiled apart and may
// give one name to different things, so each adds a suffix.
std::string_view Printer::StageName(std::string_view name) {
  const Stage stage = lowered_.stage;
  const char* suffix = stage == Stage::kVertex ? "vs" : stage == Stage::kFragment ? "fs" : "cs";
  return job_.arena.Concatenate({name, suffix});
}

// A structure's members are the block's own, so only other types need a `.value`.
std::string_view Printer::DeclareBlock(const ast::ModuleVariable& variable) {
  const bool storage = variable.space == AddressSpace::kStorage;
  const Packing packing = storage ? Packing::kStd430 : Packing::kStd140;
  const std::string_view name = NameOf(variable);
  const std::string_view block = StageName(name);
  out_ << (storage ? "layout(std430" : "layout(std140");
  if (language_.Has(kBindingQualifiers)) out_ << ", binding = " << variable.binding.binding;
  out_ << ") ";
  if (storage) {
    Require(Feature::kStorageBuffers, variable.span);
    if (!CanWrite(variable.access)) {
      out_ << "readonly ";
    } else {
      if (lowered_.needs_coherent_storage) out_ << "coherent ";
      if (lowered_.workarounds.Has(transform::Workaround::kVolatileBuffers)) out_ << "volatile ";
    }
  }
  out_ << (storage ? "buffer " : "uniform ") << block;
  OpenBrace();
  if (variable.type->Is(TypeKind::kStruct)) {
    PrintPackedMembers(variable.type->AsStruct(), packing);
  } else {
    NewLine();
    PrintPackedDeclarator(*variable.type, "value", packing);
    out_ << ';';
  }
  CloseBrace();
  out_ << ' ' << name << ';';
  return block;
}

std::string_view Printer::DeclarePlainUniform(const ast::ModuleVariable& variable) {
  const std::string_view name = StageName(NameOf(variable));
  out_ << "uniform ";
  PrintAggregateDeclarator(*variable.type, name);
  out_ << ';';
  return uniform_names_[&variable] = name;
}

std::string_view Printer::DeclareTexture(const transform::Resource& resource) {
  const ast::ModuleVariable& variable = *resource.variable;
  const bool image = variable.type->texture == ast::TextureKind::kStorage;
  const CombinedSampler* listed = image ? nullptr : FindCombinedSampler(job_.options, resource);
  const std::string_view name = listed != nullptr && !listed->name.empty()
                                    ? std::string_view(listed->name)
                                    : StageName(NameOf(variable));
  if (image) {
    PrintImageQualifiers(variable);
  } else if (language_.Has(kBindingQualifiers)) {
    out_ << "layout(binding = " << variable.binding.binding << ") ";
  }
  out_ << (language_.IsEs() ? "uniform highp " : "uniform ");
  PrintTextureType(*ResourceOf(variable.type), resource.compares);
  out_ << ' ' << name;
  if (variable.type->Is(TypeKind::kBindingArray)) out_ << '[' << variable.type->count << ']';
  out_ << ';';
  return uniform_names_[&variable] = name;
}

void Printer::PrintImageQualifiers(const ast::ModuleVariable& variable) {
  const Type& type = *variable.type;
  const std::string_view format = ast::NameOf(kImageFormats, type.format);
  Require(Feature::kStorageTextures, variable.span);
  if (type.Has(ast::kHasAtomic)) Require(Feature::kTextureAtomics, variable.span);
  if (type.format == ast::TexelFormat::kR64Uint) Refuse("GLSL", "64-bit textures");
  if (language_.IsEs() && !language_.IsWebGl()) {
    if (std::ranges::find(kEsImageFormats, format) == std::end(kEsImageFormats)) {
      language_.ReportLack(job_.diagnostics, variable.span,
                           "storage textures of this format; desktop GLSL has");
    } else if (type.access == ast::Access::kReadWrite && !format.starts_with("r32")) {
      language_.ReportLack(job_.diagnostics, variable.span,
                           "read-write storage textures of four channels; desktop GLSL has");
    }
  }
  out_ << "layout(" << format << ", binding = " << variable.binding.binding << ") ";
  if (type.access != ast::Access::kReadWrite) {
    out_ << (CanRead(type.access) ? "readonly " : "writeonly ");
  } else if (lowered_.needs_coherent_storage) {
    out_ << "coherent ";
  }
}

// WGSL's rules on aliasing make copying in and out the same as passing a pointer.
void Printer::PrintSignature(const ast::Function& function) {
  if (&function == &lowered_.entry_point()) {
    out_ << "void main()";
    return;
  }
  span_ = function.span;
  PrintType(*function.return_type);
  out_ << ' ' << NameOf(function) << '(';
  for (const ast::Variable* parameter : function.parameters) {
    span_ = parameter->span;
    if (parameter != function.parameters.front()) out_ << ", ";
    if (parameter->space != AddressSpace::kNone && CanWrite(parameter->access)) out_ << "inout ";
    if (language_.IsWebGl()) FitsWebGl(*parameter->type);
    PrintDeclarator(*parameter->type, NameOf(*parameter));
  }
  out_ << ')';
}

// A `let` gets no `const`, which GLSL ES has only for constant expressions.
void Printer::PrintDeclare(const ast::Variable& variable) {
  span_ = variable.span;
  if (language_.IsWebGl() && !FitsWebGl(*variable.type)) [[unlikely]] {
    return;
  }
  text::Printer::PrintDeclare(variable);
}

}  // namespace umber::writer::glsl
