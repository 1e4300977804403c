// SPDX-License-Identifier: Apache-2.0
//
// Texture builtins, as methods of Metal's textures.

#include <array>

#include "src/writer/msl/printer.h"

namespace umber::writer::msl {

using ast::Op;
using ast::TextureDimension;
using ast::TypeKind;

void Printer::PrintTexture(const ast::TextureCall& call, Precedence /*context*/) {
  const ast::TextureOperands& o = call.operands;
  switch (call.op) {
    case Op::kTextureDimensions: return PrintDimensions(call);
    case Op::kTextureNumLayers: return Spell("$0.get_array_size()", {o.texture});
    case Op::kTextureNumLevels: return Spell("$0.get_num_mip_levels()", {o.texture});
    case Op::kTextureNumSamples: return Spell("$0.get_num_samples()", {o.texture});
    case Op::kTextureLoad:
    case Op::kTextureStore: return PrintTexelAccess(o);
    default: return o.sampler != nullptr ? PrintSampling(call) : PrintTexelAtomic(call);
  }
}

// A 1D texture has one level, which Metal wants left out.
void Printer::PrintDimensions(const ast::TextureCall& call) {
  const ast::TextureOperands& o = call.operands;
  if (call.type->IsScalar()) return Spell("$0.get_width()", {o.texture});
  static constexpr std::string_view kQueries[] = {"($0.get_width(", ", $0.get_height(",
                                                  ", $0.get_depth("};
  PrintType(*call.type);
  for (uint32_t axis = 0; axis < call.type->rows; ++axis) {
    Spell(kQueries[axis], {o.texture});
    if (o.level != nullptr) PrintConverted(TypeKind::kU32, o.level);
    out_ << ')';
  }
  out_ << ')';
}

void Printer::PrintTexelAccess(const ast::TextureOperands& o) {
  if (o.value != nullptr) {
    Spell("$0.write($1, ", {o.texture, o.value});
  } else {
    Spell("$0.read(", {o.texture});
  }
  PrintConverted(TypeKind::kU32, o.coordinates);
  const bool has_levels = o.texture->type->dimension != TextureDimension::k1d;
  for (const ast::Expression* part :
       {o.array_index, has_levels ? o.level : nullptr, o.sample_index}) {
    if (part == nullptr) continue;
    out_ << ", ";
    PrintConverted(TypeKind::kU32, part);
  }
  out_ << ')';
}

void Printer::PrintSampling(const ast::TextureCall& call) {
  const ast::TextureOperands& o = call.operands;
  const TextureDimension dimension = o.texture->type->dimension;
  const bool cube =
      dimension == TextureDimension::kCube || dimension == TextureDimension::kCubeArray;
  const bool gathers = call.op == Op::kTextureGather || call.op == Op::kTextureGatherCompare;

  Print(o.texture);
  out_ << (gathers ? ".gather" : ".sample") << (o.depth_reference != nullptr ? "_compare" : "");
  out_ << '(';
  PrintList(std::array{o.sampler, o.coordinates});
  if (o.array_index != nullptr) {
    out_ << ", ";
    PrintConverted(TypeKind::kU32, o.array_index);
  }
  if (o.depth_reference != nullptr) Spell(", $0", {o.depth_reference});

  if (o.bias != nullptr) {
    Spell(", bias($0)", {o.bias});
  } else if (o.level != nullptr && dimension != TextureDimension::k1d) {
    out_ << ", level(";
    PrintConverted(TypeKind::kF32, o.level);
    out_ << ')';
  } else if (call.op == Op::kTextureSampleCompareLevel) {
    out_ << ", level(0.0f)";
  } else if (o.ddx != nullptr) {
    out_ << ", gradient" << (cube ? "cube" : dimension == TextureDimension::k3d ? "3d" : "2d");
    Spell("($0, $1)", {o.ddx, o.ddy});
  }

  if (o.offset != nullptr) {
    Spell(", $0", {o.offset});
  } else if (o.component != nullptr && !cube) {
    out_ << ", int2(0)";  // The component's position is after the offset.
  }
  if (o.component != nullptr) {
    out_ << ", component::" << "xyzw"[ast::ValueOf(o.component)->lanes[0].bits];
  }
  out_ << ')';
}

// Prints `value`, converted to `scalar` if it has another.
void Printer::PrintConverted(TypeKind scalar, const ast::Expression* value) {
  if (value->type->scalar == scalar) return Print(value);
  PrintAs(*ast::WithScalar(value->type, scalar), {&value, 1});
}

}  // namespace umber::writer::msl
