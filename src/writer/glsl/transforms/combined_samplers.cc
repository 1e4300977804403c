// SPDX-License-Identifier: Apache-2.0
//
// GLSL has no samplers of their own: each texture and sampler used together become one variable.
//
//   var t: texture_2d<f32>;          var t_s: texture_2d<f32>;  // With s.
//   var s: sampler;                  var t: texture_2d<f32>;    // With no sampler.
//
//   textureSample(t, s, uv)          textureSample(t_s, uv)
//   textureLoad(t, xy, 0)            textureLoad(t, xy, 0)
//   textureDimensions(t)             textureDimensions(t_s)
//
// Texture units are scarce, so a query borrows any of its texture's variables. A variable is of a
// depth type just when its sampler compares.

#include "src/writer/glsl/transforms/transforms.h"
#include "src/writer/traits.h"

namespace umber::writer::glsl {
namespace {

// The stages of a program share its units. GL gives each stage at least this many.
constexpr uint32_t kFirstVertexUnit = 16;

bool IsSampledTexture(const Type* type) {
  return type->Is(TypeKind::kTexture) && type->texture != ast::TextureKind::kStorage;
}

bool IsQuery(Op op) {
  return op == Op::kTextureDimensions || op == Op::kTextureNumLayers ||
         op == Op::kTextureNumLevels || op == Op::kTextureNumSamples;
}

class CombinedSamplers final : public Transform {
 public:
  explicit CombinedSamplers(Context& shared)
      : Transform(shared),
        pairs_(shared.arena),
        queries_(shared.arena),
        by_ids_(shared.arena),
        by_texture_(shared.arena) {
    Want({Op::kModuleVariable});
    WantRange(Op::kTextureDimensions, Op::kTextureStore);
  }

  void RewriteVariable(ast::ModuleVariable& variable) override {
    if (variable.type->IsSampler() || IsSampledTexture(variable.type)) Context::Drop(variable);
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    ast::TextureOperands operands = expression.As<ast::TextureCall>().operands;
    if (!IsSampledTexture(operands.texture->type)) return nullptr;
    if (IsQuery(expression.op)) {
      queries_.Push(context.arena.New<ast::Identifier>(operands.texture->As<ast::Identifier>()));
      operands.texture = queries_.back();
    } else {
      const ast::Variable* sampler =
          operands.sampler != nullptr ? ast::VariableOf(operands.sampler) : nullptr;
      operands.texture = b.Name(Combine(ast::VariableOf(operands.texture), sampler));
      operands.sampler = nullptr;
    }
    return b.Texture(expression.op, expression.type, operands);
  }

  void Finish() override {
    for (ast::Identifier* name : queries_) {
      const ast::Variable* texture = ast::VariableOf(name);
      const ast::Variable* const* known = by_texture_.Find(texture);
      const ast::Variable* combined = known != nullptr ? *known : Combine(texture, nullptr);
      name->declaration = combined;
      name->type = combined->type;
    }
    if (!pairs_.empty()) AddResources();
  }

 private:
  struct Pair {
    ast::ModuleVariable* combined;
    const ast::Variable* texture;
    const ast::Variable* sampler;  // May be null.
  };

  const ast::Variable* Combine(const ast::Variable* texture, const ast::Variable* sampler) {
    const uint64_t ids = uint64_t{texture->id} << 32 | (sampler != nullptr ? sampler->id + 1 : 0);
    if (const ast::Variable* const* known = by_ids_.Find(ids)) return *known;
    ast::ModuleVariable* combined = b.NewModuleVariable(
        ast::AddressSpace::kHandle, ast::Access::kRead, CombinedType(*texture->type, sampler),
        sampler == nullptr && !texture->generated ? texture : nullptr,
        sampler == nullptr ? texture->name : Hint(*texture, *sampler));
    combined->span = texture->span;
    b.Add(combined);
    pairs_.Push({combined, texture, sampler});
    return by_texture_[texture] = by_ids_[ids] = combined;
  }

  std::string_view Hint(const ast::Variable& texture, const ast::Variable& sampler) {
    constexpr size_t kLongestPart = 60;
    return context.arena.Concatenate(
        {texture.name.substr(0, kLongestPart), "_", sampler.name.substr(0, kLongestPart)});
  }

  const Type* CombinedType(const Type& texture, const ast::Variable* sampler) {
    using enum ast::TextureKind;
    if (sampler != nullptr && sampler->type->Is(TypeKind::kComparisonSampler)) return &texture;
    if (!IsDepthTexture(texture)) return &texture;
    return context.lowered.types.Texture(texture.texture == kDepth ? kSampled : kMultisampled,
                                         texture.dimension);
  }

  void AddResources() {
    Vector<transform::Resource>& resources = context.lowered.resources;
    Map<const void*, transform::Resource> originals(context.arena);
    for (const transform::Resource& resource : resources) originals[resource.variable] = resource;
    Map<uint64_t, bool> listed_units(context.arena);
    for (const CombinedSampler& listed : context.options.combined_samplers) {
      listed_units[listed.unit] = true;
    }

    uint32_t next_unit = context.lowered.stage == Stage::kVertex ? kFirstVertexUnit : 0;
    for (const Pair& pair : pairs_) {
      transform::Resource resource = originals[pair.texture];
      resource.variable = pair.combined;
      if (pair.sampler != nullptr) resource.sampler = originals[pair.sampler].source;
      const CombinedSampler* listed = FindCombinedSampler(context.options, resource);
      while (listed_units.Find(next_unit) != nullptr) ++next_unit;
      resource.slot = BindingPoint{0, listed != nullptr ? listed->unit : next_unit++};
      resources.Push(resource);
    }
  }

  Vector<Pair> pairs_;
  Vector<ast::Identifier*> queries_;  // They name the texture itself until `Finish`.
  Map<uint64_t, const ast::Variable*> by_ids_;
  Map<const void*, const ast::Variable*> by_texture_;
};

}  // namespace

const CombinedSampler* FindCombinedSampler(const Options& options,
                                           const transform::Resource& resource) {
  const uint32_t plane = resource.kind == SlotKind::kExternalPlane1 ? 1 : 0;
  for (const CombinedSampler& listed : options.combined_samplers) {
    if (listed.texture == resource.source && listed.sampler == resource.sampler &&
        listed.plane == plane) {
      return &listed;
    }
  }
  return nullptr;
}

void AddCombinedSamplers(Context& context) { context.arena.New<CombinedSamplers>(context); }

}  // namespace umber::writer::glsl
