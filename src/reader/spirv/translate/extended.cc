// SPDX-License-Identifier: Apache-2.0
//
// The extended instructions: those of GLSL.std.450, and the debug data that is skipped.
#include <algorithm>

#include "spirv/unified1/GLSL.std.450.h"
#include "src/reader/spirv/translate/translator.h"

namespace umber::reader::spirv {
namespace {

// The builtin function that takes the same floats and gives the same result, if there is one.
Op SameBuiltin(uint32_t instruction) {
  switch (instruction) {
    case GLSLstd450Round:
    case GLSLstd450RoundEven: return Op::kRound;
    case GLSLstd450Trunc: return Op::kTrunc;
    case GLSLstd450FAbs: return Op::kAbs;
    case GLSLstd450FSign: return Op::kSign;
    case GLSLstd450Floor: return Op::kFloor;
    case GLSLstd450Ceil: return Op::kCeil;
    case GLSLstd450Fract: return Op::kFract;
    case GLSLstd450Radians: return Op::kRadians;
    case GLSLstd450Degrees: return Op::kDegrees;
    case GLSLstd450Sin: return Op::kSin;
    case GLSLstd450Cos: return Op::kCos;
    case GLSLstd450Tan: return Op::kTan;
    case GLSLstd450Asin: return Op::kAsin;
    case GLSLstd450Acos: return Op::kAcos;
    case GLSLstd450Atan: return Op::kAtan;
    case GLSLstd450Sinh: return Op::kSinh;
    case GLSLstd450Cosh: return Op::kCosh;
    case GLSLstd450Tanh: return Op::kTanh;
    case GLSLstd450Asinh: return Op::kAsinh;
    case GLSLstd450Acosh: return Op::kAcosh;
    case GLSLstd450Atanh: return Op::kAtanh;
    case GLSLstd450Atan2: return Op::kAtan2;
    case GLSLstd450Pow: return Op::kPow;
    case GLSLstd450Exp: return Op::kExp;
    case GLSLstd450Log: return Op::kLog;
    case GLSLstd450Exp2: return Op::kExp2;
    case GLSLstd450Log2: return Op::kLog2;
    case GLSLstd450Sqrt: return Op::kSqrt;
    case GLSLstd450InverseSqrt: return Op::kInverseSqrt;
    case GLSLstd450Determinant: return Op::kDeterminant;
    case GLSLstd450FMin:
    case GLSLstd450NMin: return Op::kMin;
    case GLSLstd450FMax:
    case GLSLstd450NMax: return Op::kMax;
    case GLSLstd450FMix: return Op::kMix;
    case GLSLstd450Step: return Op::kStep;
    case GLSLstd450Fma: return Op::kFma;
    case GLSLstd450Length: return Op::kLength;
    case GLSLstd450Distance: return Op::kDistance;
    case GLSLstd450Cross: return Op::kCross;
    default: return Op::kNone;
  }
}

}  // namespace

bool Translator::IsDebugInstruction(Instruction in) {
  if (in.op() == spv::OpLine || in.op() == spv::OpNoLine || in.op() == spv::OpNop) return true;
  if (in.op() != spv::OpExtInst) return in.op() == kOpExtInstWithForwardRefs;
  const std::string_view set = module_.DefinitionOf(in[3]).StringAt(2);
  return set.starts_with("NonSemantic.") || set == "OpenCL.DebugInfo.100" || set == "DebugInfo";
}

void Translator::ExtendedInstruction(Instruction in) {
  const std::string_view set = module_.DefinitionOf(in[3]).StringAt(2);
  if (set != "GLSL.std.450") {
    if (IsDebugInstruction(in)) return;
    module_.Refuse("a vendor's or OpenCL's extended instructions");
  }
  if (const Op op = SameBuiltin(in[4]); op != Op::kNone) return CallBuiltin(in, op, 5);
  constexpr TypeKind kSigned = TypeKind::kI32;
  constexpr TypeKind kUnsigned = TypeKind::kU32;
  const auto pack = [&](Op op) {
    SetResult(in, Unfolded(Builtin(op, {Numeric(in[5]).node})), kUnsigned);
  };
  const auto unpack = [&](Op op) { SetResult(in, Unfolded(Builtin(op, {As(in[5], kUnsigned)}))); };
  switch (in[4]) {
    case GLSLstd450SAbs: return CallBuiltin(in, Op::kAbs, 5, kSigned);
    case GLSLstd450SSign: return CallBuiltin(in, Op::kSign, 5, kSigned);
    case GLSLstd450SMin: return CallBuiltin(in, Op::kMin, 5, kSigned);
    case GLSLstd450UMin: return CallBuiltin(in, Op::kMin, 5, kUnsigned);
    case GLSLstd450SMax: return CallBuiltin(in, Op::kMax, 5, kSigned);
    case GLSLstd450UMax: return CallBuiltin(in, Op::kMax, 5, kUnsigned);
    case GLSLstd450FindILsb:
      return CallBuiltin(in, Op::kFirstTrailingBit, 5, ResultShape(in)->scalar);
    case GLSLstd450FindSMsb: return CallBuiltin(in, Op::kFirstLeadingBit, 5, kSigned);
    case GLSLstd450FindUMsb: return CallBuiltin(in, Op::kFirstLeadingBit, 5, kUnsigned);
    case GLSLstd450FClamp:
    case GLSLstd450NClamp: return Bounded(in, Op::kClamp, {});
    case GLSLstd450SClamp: return Bounded(in, Op::kClamp, kSigned);
    case GLSLstd450UClamp: return Bounded(in, Op::kClamp, kUnsigned);
    case GLSLstd450SmoothStep: return Bounded(in, Op::kSmoothstep, {});
    case GLSLstd450Normalize: return Geometric(in, Op::kNormalize);
    case GLSLstd450FaceForward: return Geometric(in, Op::kFaceForward);
    case GLSLstd450Reflect: return Geometric(in, Op::kReflect);
    case GLSLstd450Refract: return Geometric(in, Op::kRefract);
    case GLSLstd450Modf: return Decompose(in, Op::kModf, false);
    case GLSLstd450ModfStruct: return Decompose(in, Op::kModf, true);
    case GLSLstd450Frexp: return Decompose(in, Op::kFrexp, false);
    case GLSLstd450FrexpStruct: return Decompose(in, Op::kFrexp, true);
    case GLSLstd450Ldexp: {
      Node* exponent = Within(As(in[6], kSigned), INT32_MIN, 15);
      return SetResult(in, Unfolded(Builtin(Op::kLdexp, {Numeric(in[5]).node, exponent})));
    }
    case GLSLstd450MatrixInverse:
      return SetResult(in,
                       CallHelper(HelperKind::kInverse, ResultShape(in), {Numeric(in[5]).node}));
    case GLSLstd450PackSnorm4x8: return pack(Op::kPack4x8snorm);
    case GLSLstd450PackUnorm4x8: return pack(Op::kPack4x8unorm);
    case GLSLstd450PackSnorm2x16: return pack(Op::kPack2x16snorm);
    case GLSLstd450PackUnorm2x16: return pack(Op::kPack2x16unorm);
    case GLSLstd450PackHalf2x16: return pack(Op::kPack2x16float);
    case GLSLstd450UnpackSnorm4x8: return unpack(Op::kUnpack4x8snorm);
    case GLSLstd450UnpackUnorm4x8: return unpack(Op::kUnpack4x8unorm);
    case GLSLstd450UnpackSnorm2x16: return unpack(Op::kUnpack2x16snorm);
    case GLSLstd450UnpackUnorm2x16: return unpack(Op::kUnpack2x16unorm);
    case GLSLstd450UnpackHalf2x16: return unpack(Op::kUnpack2x16float);
    case GLSLstd450PackDouble2x32:
    case GLSLstd450UnpackDouble2x32:
      return SetResult(
          in, Reinterpret(Numeric(in[5]).node, Numeric(in[5]).type->shape, ResultShape(in)));
    case GLSLstd450InterpolateAtCentroid:
    case GLSLstd450InterpolateAtSample:
    case GLSLstd450InterpolateAtOffset:
      module_.Refuse("interpolation at a chosen place (InterpolateAt)");
    default: module_.Invalid("GLSL.std.450 has no such instruction");
  }
}

// WGSL refuses bounds that it knows to be in the wrong order.
void Translator::Bounded(Instruction in, Op op, std::optional<TypeKind> fixed) {
  const TypeKind scalar = fixed ? AsWideAs(ResultShape(in), *fixed) : ResultShape(in)->scalar;
  Node* arguments[] = {As(in[5], scalar), As(in[6], scalar), As(in[7], scalar)};
  Node** bounds = arguments + (op == Op::kClamp ? 1 : 0);
  double low[4];
  double high[4];
  const auto is_ordered = [&](double a, double b) { return op == Op::kClamp ? a <= b : a < b; };
  const bool is_safe = LanesOf(bounds[0], low) && LanesOf(bounds[1], high) &&
                       std::ranges::equal(low, high, is_ordered);
  if (!is_safe && bounds[1]->is_known) bounds[0] = Hide(bounds[0], nullptr);
  SetResult(in, Unfolded(NewNode(Node::kBuiltin, op, List<Node*>(arguments))), scalar);
}

// WGSL has these only for vectors. A scalar is the first of two components.
void Translator::Geometric(Instruction in, Op op) {
  const ast::Type* shape = ResultShape(in);
  if (shape->IsScalar() && op == Op::kNormalize) return CallBuiltin(in, Op::kSign, 5);
  Node* arguments[3];
  const uint32_t count = op == Op::kNormalize ? 1 : op == Op::kReflect ? 2 : 3;
  for (uint32_t i = 0; i < count; ++i) {
    arguments[i] = As(in[5 + i], shape->scalar);
    if (!shape->IsScalar() || (op == Op::kRefract && i == 2)) continue;
    arguments[i] =
        Construct(forms_.OfValue(Shaped(shape->scalar, 2)), {arguments[i], Splat(shape, 0)});
  }
  Node* call = Unfolded(NewNode(Node::kBuiltin, op, {arguments, count}));
  SetResult(in, shape->IsScalar() ? Swizzle(call, {1, 0}) : call);
}

void Translator::Decompose(Instruction in, Op op, bool returns_struct) {
  const Value& operand = Numeric(in[5]);
  const ast::Type* shape = operand.type->shape;
  const Type* result = types_[in[1]];
  if (returns_struct && result->members.size() != 2)
    module_.Invalid("the result must have two members");
  const ast::Type* second_shape = (returns_struct ? result->Part(1) : PointerOf(in[6]).type)->shape;
  if (second_shape == nullptr) module_.Invalid("the second result must be a scalar or a vector");
  // WGSL has no name for the type of this, so it is used only right here.
  Node* both = Let(Unfolded(Builtin(op, {operand.node})), nullptr);
  Node* first = Let(Member(both, "fract"), forms_.OfValue(shape));
  Node* second = op == Op::kModf ? Member(both, "whole")
                                 : Convert(Member(both, "exp"), WithScalar(shape, TypeKind::kI32),
                                           second_shape->scalar);
  second = Let(second, forms_.OfValue(second_shape));
  if (returns_struct) return SetResult(in, Construct(forms_.OfValue(result), {first, second}));
  Store(PointerOf(in[6]), second);
  SetResult(in, first);
}

}  // namespace umber::reader::spirv
