// SPDX-License-Identifier: Apache-2.0
//
// GLSL has no samplers of their own: each texture and sampler used together become one variable.
//
//   var t: texture_2d<f32>;          var t_s: texture_2d<f32>;
//   var s: sampler;
//
//   textureSample(t, s, uv)          textureSample(t_s, uv)
//   textureLoad(t, xy, 0)            textureLoad(t_s, xy, 0)
//   textureDimensions(t)             textureDimensions(t_s)
//
// Texture units are scarce, so a query or a load needs none of its own, as WebGPU counts them: it
// names a variable that is made for its texture anyway. If it comes first, that variable waits for
// a later use to give it a sampler. But GLSL cannot load through a comparison sampler.

#include <algorithm>
#include <tuple>
#include <utility>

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
        queried_(shared.arena),
        by_ids_(shared.arena),
        textures_(shared.arena) {
    Want({Op::kModuleVariable});
    WantAll(transform::kTextureOps);
  }

  void RewriteVariable(ast::ModuleVariable& variable) override {
    if (variable.type->IsSampler() || IsSampledTexture(ResourceOf(variable.type))) {
      Context::Drop(variable);
    } else if (variable.type->Is(TypeKind::kBindingArray)) {
      context.Refuse(variable.span, "binding arrays of samplers or storage textures");
    }
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    ast::TextureOperands operands = expression.As<ast::TextureCall>().operands;
    if (!IsSampledTexture(operands.texture->type)) return nullptr;
    const ast::Variable* texture = &transform::RootOf(operands.texture);
    const auto* element = operands.texture->If<ast::Index>();
    if (element != nullptr && ValueOf(element->index) == nullptr) {
      context.Refuse(expression.span, "run-time indices into binding arrays");
    }
    const ast::Variable* sampler =
        operands.sampler != nullptr ? ast::VariableOf(operands.sampler) : nullptr;
    const Pair& pair = IsQuery(expression.op) ? ForQuery(texture)
                       : sampler == nullptr   ? ForLoad(texture)
                                              : ForSampling(texture, sampler);
    operands.texture = b.Name(pair.combined);
    if (element != nullptr)
      operands.texture = b.Index({operands.texture, element->index}, transform::kProvenSafe);
    operands.sampler = nullptr;
    return b.Texture(expression.op, expression.type, operands);
  }

  void Finish() override {
    for (Pair* pair : queried_) Enlist(*pair);
    if (!pairs_.empty()) AddResources();
  }

 private:
  struct Pair {
    ast::ModuleVariable* combined;
    const ast::Variable* texture;
    const ast::Variable* sampler = nullptr;
    bool may_get_sampler = true;
    bool is_enlisted = false;
  };
  // The pairs of one texture. Either may be null.
  struct Pairs {
    Pair* first = nullptr;
    Pair* loadable = nullptr;
  };

  Pair& NewPair(const ast::Variable* texture) {
    ast::ModuleVariable* combined =
        b.NewModuleVariable(ast::AddressSpace::kHandle, ast::Access::kRead, texture->type,
                            texture->generated ? nullptr : texture, texture->name);
    combined->span = texture->span;
    b.Add(combined);
    return *context.arena.New<Pair>(combined, texture);
  }

  Pair& Enlist(Pair& pair) {
    if (!std::exchange(pair.is_enlisted, true)) pairs_.Push(&pair);
    return pair;
  }

  Pair& ForQuery(const ast::Variable* texture) {
    Pair*& first = textures_[texture].first;
    if (first == nullptr) {
      first = &NewPair(texture);
      queried_.Push(first);
    }
    return *first;
  }

  // The texture's first pair if that may still get a sampler, and else a new one.
  Pair& OpenPair(const ast::Variable* texture) {
    Pair& first = ForQuery(texture);
    return first.may_get_sampler ? first : NewPair(texture);
  }

  Pair& ForLoad(const ast::Variable* texture) {
    if (Pair* known = textures_[texture].loadable) return *known;
    Pair& pair = OpenPair(texture);
    pair.may_get_sampler = !IsListedAlone(texture);
    textures_[texture].loadable = &pair;
    return Enlist(pair);
  }

  Pair& ForSampling(const ast::Variable* texture, const ast::Variable* sampler) {
    const uint64_t ids = uint64_t{texture->id} << 32 | sampler->id;
    if (Pair* const* known = by_ids_.Find(ids)) return **known;
    const bool compares = sampler->type->Is(TypeKind::kComparisonSampler);
    Pair* loadable = textures_[texture].loadable;
    Pair& pair = loadable == nullptr                      ? OpenPair(texture)
                 : loadable->may_get_sampler && !compares ? *loadable
                                                          : NewPair(texture);
    pair.sampler = sampler;
    pair.may_get_sampler = false;
    pair.combined->name = Hint(*texture, *sampler);
    pair.combined->generated = true;
    if (loadable == nullptr && !compares && !IsListedAlone(texture)) {
      textures_[texture].loadable = &pair;
    }
    by_ids_[ids] = &pair;
    return Enlist(pair);
  }

  // Whether the caller has chosen a unit for the texture with no sampler, which loads then use.
  bool IsListedAlone(const ast::Variable* texture) const {
    if (context.options.combined_samplers.empty()) return false;
    const auto* resource =
        std::ranges::find(context.lowered.resources, texture, &transform::Resource::variable);
    return FindCombinedSampler(context.options, *resource) != nullptr;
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
    for (const Pair* each : pairs_) {
      const Pair& pair = *each;
      transform::Resource resource = originals[pair.texture];
      resource.variable = pair.combined;
      if (pair.sampler != nullptr) {
        resource.sampler = originals[pair.sampler].source;
        resource.compares = pair.sampler->type->Is(TypeKind::kComparisonSampler);
      }
      const CombinedSampler* listed = FindCombinedSampler(context.options, resource);
      while (listed_units.Find(next_unit) != nullptr) ++next_unit;
      resource.slot = BindingPoint{0, listed != nullptr ? listed->unit : next_unit};
      if (listed == nullptr) next_unit += transform::SlotCountOf(*pair.combined);
      resources.Push(resource);
    }
  }

  Vector<Pair*> pairs_;          // In the order of their units.
  Vector<Pair*> queried_;        // Those that only queries use get the last units.
  Map<uint64_t, Pair*> by_ids_;  // By those of the texture and the sampler.
  Map<const void*, Pairs> textures_;
};

// Two uniforms of one name do not compile, or across stages become one.
void CheckNamesDiffer(Context& context) {
  Vector<const CombinedSampler*> named(context.arena);
  for (const CombinedSampler& listed : context.options.combined_samplers) {
    if (!listed.name.empty()) named.Push(&listed);
  }
  std::sort(named.begin(), named.end(), [](const CombinedSampler* a, const CombinedSampler* b) {
    return std::tie(a->name, a) < std::tie(b->name, b);
  });
  for (size_t i = 1; i < named.size(); ++i) {
    const CombinedSampler& one = *named[i - 1];
    const CombinedSampler& other = *named[i];
    // A pipeline gives one stage's loads the unit, and the name, of the other's samplings.
    const bool share_unit = one.unit == other.unit && (!one.sampler || !other.sampler);
    if (one.name == other.name && (one.texture != other.texture || one.plane != other.plane ||
                                   (one.sampler != other.sampler && !share_unit))) {
      context.diagnostics.Error(kNowhere, "invalid-option",
                                "the combined samplers at units {} and {} are both named '{}'",
                                one.unit, other.unit, std::string_view(one.name));
    }
  }
}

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

void AddCombinedSamplers(Context& context) {
  CheckNamesDiffer(context);
  context.arena.New<CombinedSamplers>(context);
}

}  // namespace umber::writer::glsl
