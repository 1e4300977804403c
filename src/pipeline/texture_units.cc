// SPDX-License-Identifier: Apache-2.0
//
// GL's texture units belong to the whole program. Each pair of a texture and a sampler gets one
// unit and one name, whichever stages use it.

#include <algorithm>
#include <map>
#include <set>

#include "src/pipeline/agreement.h"
#include "src/pipeline/layout.h"

namespace umber::pipeline {
namespace {

struct Pairing {
  BindingPoint texture;
  uint32_t plane = 0;
  std::optional<BindingPoint> sampler;

  friend auto operator<=>(const Pairing&, const Pairing&) = default;
};

bool HasTextureUnit(const Slot& slot) {
  return slot.kind == SlotKind::kTexture || slot.kind == SlotKind::kExternalPlane0 ||
         slot.kind == SlotKind::kExternalPlane1;
}

Pairing PairingOf(const Slot& slot) {
  return {slot.source, slot.kind == SlotKind::kExternalPlane1 ? 1U : 0U, slot.sampler};
}

// Such as "albedo_unit2". No keyword and no other generated name ends so.
std::string UniformName(std::string_view texture, uint32_t unit) {
  constexpr size_t kLongestStem = 64;
  std::string stem;
  for (const char c : texture.substr(0, kLongestStem)) {
    const bool letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    if (letter || (c >= '0' && c <= '9' && !stem.empty())) {
      stem += c;
    } else if (!stem.empty() && stem.back() != '_') {
      stem += '_';
    }
  }
  if (!stem.empty() && stem.back() != '_') stem += '_';
  const bool is_reserved = stem.starts_with("gl_") || stem.starts_with("GL_") ||
                           stem.starts_with("webgl_") || stem.starts_with("umber");
  return (stem.empty() || is_reserved ? "texture_" : stem) + "unit" + std::to_string(unit);
}

class UnitPlanner {
 public:
  UnitPlanner(Shaders shaders, const PipelineLayout& layout, const Options& options)
      : bindings_(IndexBindings(layout, shaders)) {
    for (const CombinedSampler& chosen : options.combined_samplers) {
      units_.try_emplace({chosen.texture, chosen.plane, chosen.sampler}, chosen);
      taken_.insert(chosen.unit);
    }
    if (options.rename_all) return;
    for (const Shader& shader : shaders) {
      for (const ShaderResource* resource : shader.resources) {
        names_.try_emplace(*resource->binding, resource->name);
      }
    }
  }

  void Run(std::span<Draft> drafts) {
    const auto chosen = units_;
    std::set<Pairing> all;
    std::vector<std::set<Pairing>> by_stage;
    for (const Draft& draft : drafts) {
      std::set<Pairing>& own = by_stage.emplace_back();
      for (const Slot& slot : draft.output.slots) {
        if (HasTextureUnit(slot)) own.insert(PairingOf(slot));
      }
      all.insert(own.begin(), own.end());
    }
    for (const Pairing& pairing : all) UnitOf(SampledTwin(pairing, all));

    for (size_t i = 0; i < drafts.size(); ++i) {
      for (const Pairing& pairing : by_stage[i]) {
        if (chosen.contains(pairing)) continue;
        // Within a stage, the writer has shared the units that it can.
        const Pairing twin = SampledTwin(pairing, all);
        CombinedSampler listed = UnitOf(by_stage[i].contains(twin) ? pairing : twin);
        listed.sampler = pairing.sampler;
        drafts[i].options.combined_samplers.push_back(listed);
        drafts[i].is_stale = true;
      }
    }
  }

 private:
  // A texture that one stage only loads can use a unit through which the other samples it.
  Pairing SampledTwin(const Pairing& pairing, const std::set<Pairing>& all) const {
    if (pairing.sampler) return pairing;
    for (auto other = all.upper_bound(pairing);
         other != all.end() && other->texture == pairing.texture && other->plane == pairing.plane;
         ++other) {
      // A comparing sampler gives the uniform another type.
      if (bindings_.at(*other->sampler).entry->kind != BindingLayout::Kind::kComparisonSampler)
        return *other;
    }
    return pairing;
  }

  const CombinedSampler& UnitOf(const Pairing& pairing) {
    const auto [place, is_new] = units_.try_emplace(pairing);
    if (!is_new) return place->second;
    while (taken_.contains(next_)) ++next_;
    place->second = {pairing.texture, pairing.sampler, pairing.plane,
                     UniformName(names_[pairing.texture], next_), next_};
    ++next_;
    return place->second;
  }

  Bindings bindings_;
  std::map<BindingPoint, std::string_view> names_;
  std::map<Pairing, CombinedSampler> units_;
  std::set<uint32_t> taken_;  // By the caller.
  uint32_t next_ = 0;
};

}  // namespace

void AgreeOnTextureUnits(Shaders shaders, const PipelineLayout& layout, std::span<Draft> drafts) {
  UnitPlanner(shaders, layout, drafts.front().options).Run(drafts);
}

void NameSharedSamplers(std::span<Output> stages) {
  std::map<std::pair<BindingPoint, uint32_t>, BindingPoint> samplers;  // By texture and unit.
  for (const Output& stage : stages) {
    for (const Slot& slot : stage.slots) {
      if (slot.sampler) samplers[{slot.source, slot.target.binding}] = *slot.sampler;
    }
  }
  for (Output& stage : stages) {
    for (Slot& slot : stage.slots) {
      const auto shared = samplers.find({slot.source, slot.target.binding});
      if (HasTextureUnit(slot) && !slot.sampler && shared != samplers.end())
        slot.sampler = shared->second;
    }
  }
}

}  // namespace umber::pipeline
