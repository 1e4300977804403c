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
// Texture units are scarce, so a query needs none of its own: it names the first variable that is
// made for its texture. If the query comes first, that variable waits for the next use to pair it.

#include "src/writer/glsl/transforms/transforms.h"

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
        textures_(shared.arena),
        by_ids_(shared.arena),
        firsts_(shared.arena) {
    Want({Op::kModuleVariable});
    WantAll(transform::kTextureOps);
  }

  void RewriteVariable(ast::ModuleVariable& variable) override {
    if (variable.type->IsSampler() || IsSampledTexture(variable.type)) Context::Drop(variable);
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    ast::TextureOperands operands = expression.As<ast::TextureCall>().operands;
    if (!IsSampledTexture(operands.texture->type)) return nullptr;
    const ast::Variable* texture = ast::VariableOf(operands.texture);
    const ast::Variable* sampler =
        operands.sampler != nullptr ? ast::VariableOf(operands.sampler) : nullptr;
    operands.texture =
        b.Name(IsQuery(expression.op) ? FirstOf(texture).combined : Combine(texture, sampler));
    operands.sampler = nullptr;
    return b.Texture(expression.op, expression.type, operands);
  }

  void Finish() override {
    for (const ast::Variable* texture : textures_) {
      if (!FirstOf(texture).is_paired) Combine(texture, nullptr);
    }
    if (!pairs_.empty()) AddResources();
  }

 private:
  struct Pair {
    ast::ModuleVariable* combined;
    const ast::Variable* texture;
    const ast::Variable* sampler;  // May be null.
  };
  struct First {
    ast::ModuleVariable* combined = nullptr;
    bool is_paired = false;
  };

  First& FirstOf(const ast::Variable* texture) {
    First& first = firsts_[texture];
    if (first.combined == nullptr) {
      first.combined = NewCombined(*texture);
      textures_.Push(texture);
    }
    return first;
  }

  ast::ModuleVariable* NewCombined(const ast::Variable& texture) {
    ast::ModuleVariable* combined =
        b.NewModuleVariable(ast::AddressSpace::kHandle, ast::Access::kRead, texture.type,
                            texture.generated ? nullptr : &texture, texture.name);
    combined->span = texture.span;
    b.Add(combined);
    return combined;
  }

  const ast::Variable* Combine(const ast::Variable* texture, const ast::Variable* sampler) {
    const uint64_t ids = uint64_t{texture->id} << 32 | (sampler != nullptr ? sampler->id + 1 : 0);
    if (const ast::Variable* const* known = by_ids_.Find(ids)) return *known;
    First& first = FirstOf(texture);
    ast::ModuleVariable* combined = first.is_paired ? NewCombined(*texture) : first.combined;
    first.is_paired = true;
    if (sampler != nullptr) {
      combined->name = Hint(*texture, *sampler);
      combined->generated = true;
    }
    pairs_.Push({combined, texture, sampler});
    return by_ids_[ids] = combined;
  }

  std::string_view Hint(const ast::Variable& texture, const ast::Variable& sampler) {
    constexpr size_t kLongestPart = 60;
    return context.arena.Concatenate(
        {texture.name.substr(0, kLongestPart), "_", sampler.name.substr(0, kLongestPart)});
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
      if (pair.sampler != nullptr) {
        resource.sampler = originals[pair.sampler].source;
        resource.compares = pair.sampler->type->Is(TypeKind::kComparisonSampler);
      }
      const CombinedSampler* listed = FindCombinedSampler(context.options, resource);
      while (listed_units.Find(next_unit) != nullptr) ++next_unit;
      resource.slot = BindingPoint{0, listed != nullptr ? listed->unit : next_unit++};
      resources.Push(resource);
    }
  }

  Vector<Pair> pairs_;
  Vector<const ast::Variable*> textures_;       // In the order of their first uses.
  Map<uint64_t, const ast::Variable*> by_ids_;  // By those of the texture and the sampler.
  Map<const void*, First> firsts_;              // By texture.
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
