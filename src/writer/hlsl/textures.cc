// SPDX-License-Identifier: Apache-2.0
//
// HLSL's texture methods. Size queries are in transforms/out_parameters.cc.

#include "src/transform/op_families.h"
#include "src/writer/hlsl/printer.h"

namespace umber::writer::hlsl {
namespace {

using ast::Op;
using ast::TypeKind;

std::string_view SamplingMethod(const ast::TextureCall& call) {
  constexpr std::string_view kGathers[] = {"GatherRed", "GatherGreen", "GatherBlue", "GatherAlpha"};
  switch (call.op) {
    case Op::kTextureSample: return "Sample";
    case Op::kTextureSampleBias: return "SampleBias";
    case Op::kTextureSampleCompare: return "SampleCmp";
    case Op::kTextureSampleCompareLevel: return "SampleCmpLevelZero";
    case Op::kTextureSampleGrad: return "SampleGrad";
    case Op::kTextureSampleLevel: return "SampleLevel";
    case Op::kTextureGatherCompare: return "GatherCmp";
    case Op::kTextureGather:
      if (call.operands.component == nullptr) return "Gather";
      return kGathers[ast::ValueOf(call.operands.component)->lanes[0].bits];
    default: return {};
  }
}

}  // namespace

void Printer::PrintTexture(const ast::TextureCall& call, Precedence /*context*/) {
  const ast::TextureOperands& operands = call.operands;
  if (transform::kTextureAtomics.Has(call.op)) return PrintTexelAtomic(call);
  Print(operands.texture);
  if (operands.sampler != nullptr) return PrintSample(call);
  if (operands.level == nullptr && operands.sample_index == nullptr) {
    out_ << '[';
    PrintCoordinates(TypeKind::kU32, operands);
    out_ << ']';
    if (operands.value == nullptr) return;
    out_ << " = ";
    return Print(operands.value);
  }
  out_ << ".Load(";
  PrintCoordinates(TypeKind::kI32, operands);
  if (operands.sample_index != nullptr) {
    out_ << ", ";
    PrintAs(*ast::kI32Type, {&operands.sample_index, 1});
  }
  out_ << ')';
}

void Printer::PrintSample(const ast::TextureCall& call) {
  const ast::TextureOperands& operands = call.operands;
  const std::string_view method = SamplingMethod(call);
  if (method.empty()) job_.arena.InternalError("a texture builtin was not lowered");
  out_ << '.' << method << '(';
  Print(operands.sampler);
  out_ << ", ";
  PrintCoordinates(TypeKind::kF32, operands);
  if (operands.level != nullptr) {
    out_ << ", ";
    if (operands.level->type->IsFloat()) {
      Print(operands.level);
    } else {
      PrintAs(*ast::kF32Type, {&operands.level, 1});
    }
  }
  for (const ast::Expression* operand :
       {operands.bias, operands.depth_reference, operands.ddx, operands.ddy, operands.offset}) {
    if (operand == nullptr) continue;
    out_ << ", ";
    Print(operand);
  }
  out_ << ')';
}

// One vector holds the coordinates, the layer and, for a load, the level.
void Printer::PrintCoordinates(TypeKind scalar, const ast::TextureOperands& operands) {
  const ast::Expression* parts[3] = {operands.coordinates};
  uint32_t count = 1;
  if (operands.array_index != nullptr) parts[count++] = operands.array_index;
  if (operands.level != nullptr && operands.sampler == nullptr) parts[count++] = operands.level;
  const ast::Type* type = ast::Shaped(scalar, operands.coordinates->type->rows + count - 1);
  if (type == operands.coordinates->type) return Print(operands.coordinates);
  PrintAs(*type, {parts, count});
}

}  // namespace umber::writer::hlsl
