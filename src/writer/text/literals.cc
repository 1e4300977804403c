// SPDX-License-Identifier: Apache-2.0
//
// The printer's constants.

#include <limits>

#include "src/base/inlining.h"
#include "src/writer/text/printer.h"

namespace umber::writer::text {

void Printer::VisitConstant(const ast::Constant& constant, Precedence context) {
  const ast::Type* type = constant.type;
  if (type == ast::kU32Type || type == ast::kI32Type) return PrintInteger(constant, context);
  if (type != ast::kF32Type) return PrintValue(*constant.value, context);
  PrintScalar(ast::TypeKind::kF32, constant.value->lanes[0], context);
}

UMBER_NOINLINE void Printer::PrintInteger(const ast::Constant& constant, Precedence context) {
  if ((constant.height != 0 || constant.written != nullptr) && PrintAsHexadecimal(constant)) return;
  const ast::Lane lane = constant.value->lanes[0];
  if (constant.type == ast::kI32Type) return PrintScalar(ast::TypeKind::kI32, lane, context);
  const bool opened = Open(Precedence::kLiteral, context);
  out_ << static_cast<uint32_t>(lane.bits) << 'u';
  Close(opened);
}

void Printer::PrintScalar(ast::TypeKind scalar, ast::Lane lane, Precedence context) {
  if (scalar == ast::TypeKind::kBool) {
    out_ << (lane.AsBool() ? "true" : "false");
    return;
  }
  if (scalar >= ast::TypeKind::kI64) return Print64BitScalar(scalar, lane);
  // Integers and floats alike keep their sign in the top bit.
  const bool negative = lane.AsInt() < 0;
  const bool opened = Open(negative ? Precedence::kUnary : Precedence::kLiteral, context);
  if (scalar == ast::TypeKind::kF32) {
    out_ << static_cast<float>(lane.AsFloat());
    if (dialect_.has_f32_suffix) out_ << 'f';
  } else if (scalar == ast::TypeKind::kF16) {
    out_ << static_cast<float>(lane.AsFloat()) << dialect_.f16_suffix;
  } else if (scalar == ast::TypeKind::kU32) {
    out_ << static_cast<uint32_t>(lane.bits) << 'u';
  } else if (lane.AsInt() == std::numeric_limits<int32_t>::min()) {
    out_ << "(-2147483647 - 1)";  // 2147483648 is not an int.
  } else if (negative) {
    out_ << '-' << static_cast<uint32_t>(-lane.AsInt());
  } else {
    out_ << static_cast<uint32_t>(lane.bits);
  }
  Close(opened);
}

// It goes in a constructor, which has the writer check that the target has the type.
UMBER_NOINLINE void Printer::Print64BitScalar(ast::TypeKind scalar, ast::Lane lane) {
  PrintType(*ast::Shaped(scalar));
  out_ << '(';
  // DXC cuts a literal with one L to 32 bits.
  const std::string_view suffix = dialect_.language == builtin::Language::kHlsl ? "LL" : "L";
  if (scalar == ast::TypeKind::kF64) {
    out_ << lane.AsFloat() << dialect_.f64_suffix;
  } else if (scalar == ast::TypeKind::kU64) {
    out_ << lane.bits << 'U' << suffix;
  } else if (lane.AsInt() == std::numeric_limits<int64_t>::min()) {
    out_ << "-9223372036854775807" << suffix << " - 1";
  } else {
    out_ << (lane.AsInt() < 0 ? "-" : "") << (lane.AsInt() < 0 ? 0 - lane.bits : lane.bits)
         << suffix;
  }
  out_ << ')';
}

void Printer::PrintParts(const ast::Value& value) {
  const ast::Type& type = *value.type;
  const size_t count = CountParts(type);
  for (uint32_t i = 0; i < count; ++i) {
    if (i != 0) out_ << ", ";
    if (type.Is(ast::TypeKind::kVector)) {
      PrintScalar(type.scalar, value.lanes[i]);
    } else {
      PrintValue(*ast::ElementOf(job_.arena, &value, i), Precedence::kAny);
    }
  }
}

void Printer::PrintValue(const ast::Value& value, Precedence context) {
  const ast::Type& type = *value.type;
  if (type.IsScalar()) return PrintScalar(type.kind, value.lanes[0], context);
  PrintType(type);
  out_ << '(';
  if (type.Is(ast::TypeKind::kVector) && ast::IsSplat(value)) {
    PrintScalar(type.scalar, value.lanes[0]);
  } else {
    PrintParts(value);
  }
  out_ << ')';
}

}  // namespace umber::writer::text
