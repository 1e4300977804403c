// SPDX-License-Identifier: Apache-2.0
//
// The dump's types, values and expressions.

#include <utility>

#include "src/builtin/builtin.h"
#include "src/dump/lowered_dumper.h"
#include "src/writer/traits.h"

namespace umber::writer::dump {
namespace {

using ast::ExpressionKind;
using ast::Op;
using ast::TypeKind;

// From loose to tight. WGSL gives shifts and bitwise operators no rank among the others.
enum class Rank : uint8_t { kNone, kLogical, kComparison, kSum, kProduct };

Rank RankOf(Op op) {
  switch (op) {
    case Op::kMultiply:
    case Op::kDivide:
    case Op::kRemainder: return Rank::kProduct;
    case Op::kAdd:
    case Op::kSubtract: return Rank::kSum;
    case Op::kEqual:
    case Op::kNotEqual:
    case Op::kLess:
    case Op::kLessEqual:
    case Op::kGreater:
    case Op::kGreaterEqual: return Rank::kComparison;
    case Op::kLogicalAnd:
    case Op::kLogicalOr: return Rank::kLogical;
    default: return Rank::kNone;
  }
}

bool NeedsParentheses(Op outer, const ast::Expression* operand, bool is_left) {
  if (operand->kind != ExpressionKind::kBinary) return false;
  const Rank rank = RankOf(operand->op);
  if (rank != RankOf(outer)) return RankOf(outer) == Rank::kNone || rank < RankOf(outer);
  if (!is_left || rank == Rank::kComparison) return true;
  return rank < Rank::kSum && operand->op != outer;
}

// Whether its text has an operator outside all brackets.
bool ShowsOperator(const ast::Expression* expression) {
  if (const ast::Value* value = ValueOf(expression)) {
    return value->type->IsScalar() && value->lanes[0].AsInt() < 0;  // The sign of a float too.
  }
  return expression->kind == ExpressionKind::kBinary ||
         (expression->kind == ExpressionKind::kUnary && expression->op != Op::kLoad);
}

}  // namespace

void Dumper::PrintType(const ast::Type& type) {
  switch (type.kind) {
    case TypeKind::kVoid: out_ << "void"; return;
    case TypeKind::kSampler: out_ << "sampler"; return;
    case TypeKind::kComparisonSampler: out_ << "sampler_comparison"; return;
    case TypeKind::kStruct: out_ << NameOf(type.AsStruct()); return;
    case TypeKind::kAtomic: return PrintTemplated("atomic", *type.element);
    case TypeKind::kVector: out_ << "vec" << type.count; return PrintTemplated("", *type.element);
    case TypeKind::kMatrix:
      out_ << "mat" << type.count << 'x' << type.element->count;
      return PrintTemplated("", *ScalarOf(&type));
    case TypeKind::kArray:
      out_ << "array<";
      PrintType(*type.element);
      if (type.override_count != nullptr) {
        out_ << ", ";
        Print(type.override_count);
      } else if (type.count != 0) {
        out_ << ", " << type.count;
      }
      out_ << '>';
      return;
    case TypeKind::kBuffer:
      out_ << "buffer";
      if (type.count != 0) out_ << '<' << type.count << '>';
      return;
    case TypeKind::kBindingArray:
      out_ << "binding_array<";
      PrintType(*type.element);
      if (type.count != 0) out_ << ", " << type.count;
      out_ << '>';
      return;
    default: out_ << std::string_view(FormatString("{}", &type));
  }
}

void Dumper::PrintTemplated(std::string_view name, const ast::Type& argument) {
  out_ << name << '<';
  PrintType(argument);
  out_ << '>';
}

void Dumper::PrintIo(const ast::Io& io) {
  if (io.location.has_value()) {
    out_ << "@location(" << *io.location;
  } else if (io.color.has_value()) {
    out_ << "@color(" << *io.color;
  } else {
    out_ << "@builtin(" << ast::NameOf(ast::kBuiltinValueNames, io.builtin);
  }
  if (io.depth_mode != ast::DepthMode::kNone) {
    out_ << ", " << ast::NameOf(ast::kDepthModeNames, io.depth_mode);
  }
  out_ << ')';
  if (io.blend_src.has_value()) out_ << " @blend_src(" << *io.blend_src << ')';
  if (io.interpolation != ast::Interpolation::kNone) {
    out_ << " @interpolate(" << ast::NameOf(ast::kInterpolationNames, io.interpolation);
    if (io.sampling != ast::Sampling::kNone) {
      out_ << ", " << ast::NameOf(ast::kSamplingNames, io.sampling);
    }
    out_ << ')';
  }
  if (io.invariant) out_ << " @invariant";
}

void Dumper::PrintValue(const ast::Value& value) {
  const ast::Type& type = *value.type;
  if (type.IsScalar()) return PrintLane(type.kind, value.lanes[0]);
  size_t count = CountParts(type);
  if (type.Is(TypeKind::kVector) && ast::IsSplat(value)) {
    count = 1;
  } else if (ast::IsZero(value)) {
    count = 0;
  }
  PrintType(type);
  out_ << '(';
  for (uint32_t i = 0; i < count; ++i) {
    if (i != 0) out_ << ", ";
    PrintValue(*ast::ElementOf(job_.arena, &value, i));
  }
  out_ << ')';
}

void Dumper::PrintLane(TypeKind scalar, ast::Lane lane) {
  switch (scalar) {
    case TypeKind::kBool: out_ << (lane.AsBool() ? "true" : "false"); return;
    case TypeKind::kU32:
    case TypeKind::kU64: out_ << lane.bits; break;
    case TypeKind::kI32:
    case TypeKind::kI64:
      if (lane.AsInt() < 0) out_ << '-';
      out_ << (lane.AsInt() < 0 ? 0 - lane.bits : lane.bits);
      break;
    case TypeKind::kF64: out_ << lane.AsFloat(); break;
    default: out_ << static_cast<float>(lane.AsFloat());
  }
  out_ << ast::InfoOf(scalar).suffix;
}

void Dumper::Print(const ast::Expression* expression, bool parenthesize) {
  if (parenthesize) out_ << '(';
  const Op op = expression->op;
  switch (expression->kind) {
    case ExpressionKind::kConstant: PrintValue(*ValueOf(expression)); break;
    case ExpressionKind::kIdentifier:
    case ExpressionKind::kTemplated:
      out_ << NameOf(*expression->As<ast::Identifier>().declaration);
      break;
    case ExpressionKind::kUnary: {
      const ast::Expression* operand = expression->As<ast::Unary>().operand;
      if (op != Op::kLoad) out_ << builtin::NameOf(op);
      Print(operand, ShowsOperator(operand));
      break;
    }
    case ExpressionKind::kBinary: {
      const auto& binary = expression->As<ast::Binary>();
      Print(binary.left, NeedsParentheses(op, binary.left, /*is_left=*/true));
      out_ << ' ' << builtin::NameOf(op) << ' ';
      Print(binary.right, NeedsParentheses(op, binary.right, /*is_left=*/false));
      break;
    }
    case ExpressionKind::kIndex: {
      const auto& index = expression->As<ast::Index>();
      PrintObject(index.object);
      out_ << '[';
      Print(index.index);
      out_ << ']';
      break;
    }
    case ExpressionKind::kMember: {
      const auto& member = expression->As<ast::Member>();
      PrintObject(member.object);
      out_ << '.';
      if (op == Op::kMember) out_ << member.object->type->AsStruct().members[member.index].name;
      for (uint32_t i = 0; i < member.swizzle.count; ++i) out_ << "xyzw"[member.swizzle[i]];
      break;
    }
    case ExpressionKind::kCall: PrintCall(expression->As<ast::Call>()); break;
    case ExpressionKind::kTexture: PrintTexture(expression->As<ast::TextureCall>()); break;
    case ExpressionKind::kInput:
      PrintTemplated("input", *expression->type);
      out_ << '(';
      PrintIo(*expression->As<ast::Input>().io);
      out_ << ')';
      break;
  }
  if (parenthesize) out_ << ')';
}

// What a part is taken from. Only here does it matter when a place is loaded, whole or in part.
void Dumper::PrintObject(const ast::Expression* object) {
  if (object->op != Op::kLoad) return Print(object, ShowsOperator(object));
  out_ << "load";
  Print(object, /*parenthesize=*/true);
}

void Dumper::PrintCall(const ast::Call& call) {
  switch (call.op) {
    case Op::kCall: out_ << NameOf(CalleeOf(call)); break;
    case Op::kConstruct:
    case Op::kConvert: PrintType(*call.type); break;
    case Op::kBitcast: PrintTemplated("bitcast", *call.type); break;
    case Op::kView: PrintTemplated("view", *call.type); break;
    case Op::kAtOffset: PrintTemplated("at_offset", *call.type); break;
    case Op::kIntrinsic: PrintTemplated("intrinsic", *call.type); break;
    case Op::kBufferSize: out_ << "buffer_size"; break;
    default: out_ << builtin::NameOf(call.op);
  }
  out_ << '(';
  std::string_view separator = "";
  if (call.op == Op::kIntrinsic) {
    out_ << '"' << CalleeOf(call).name << '"';
    separator = ", ";
  }
  for (const ast::Expression* argument : call.arguments) {
    out_ << std::exchange(separator, ", ") << (argument->IsPlace() ? "&" : "");
    Print(argument);
  }
  out_ << ')';
}

void Dumper::PrintTexture(const ast::TextureCall& call) {
  const ast::TextureOperands& operands = call.operands;
  const std::pair<std::string_view, const ast::Expression*> roles[] = {
      {"sampler", operands.sampler},
      {"component", operands.component},
      {"coordinates", operands.coordinates},
      {"array_index", operands.array_index},
      {"level", operands.level},
      {"sample_index", operands.sample_index},
      {"bias", operands.bias},
      {"depth_reference", operands.depth_reference},
      {"ddx", operands.ddx},
      {"ddy", operands.ddy},
      {"value", operands.value},
      {"offset", operands.offset},
  };
  out_ << builtin::NameOf(call.op) << '(';
  Print(operands.texture);
  for (const auto& [role, operand] : roles) {
    if (operand == nullptr) continue;
    out_ << ", " << role << ": ";
    Print(operand);
  }
  out_ << ')';
}

}  // namespace umber::writer::dump
