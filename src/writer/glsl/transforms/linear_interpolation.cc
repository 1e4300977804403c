// SPDX-License-Identifier: Apache-2.0
//
// GLSL ES has no `noperspective`, so every varying is corrected for perspective. Multiplying by the
// clip position's w before interpolation, and by 1 / w after, undoes that. The fragment stage has
// 1 / w in its position.
//
//   output(linear) = v   =>   output(linear) = v * position.w
//   input(linear)        =>   input(linear) * input(position).w

#include <algorithm>

#include "src/writer/glsl/language.h"
#include "src/writer/glsl/transforms/transforms.h"

namespace umber::writer::glsl {
namespace {

bool IsLinear(const ast::Io* io) {
  return io->location && io->interpolation == ast::Interpolation::kLinear;
}

// An f16 varying travels as an f32, and is scaled as one.
class LinearInterpolation final : public Transform {
 public:
  explicit LinearInterpolation(Context& shared) : Transform(shared), outputs_(shared.arena) {
    Want({shared.lowered.stage == Stage::kVertex ? Op::kOutput : Op::kInput});
  }

  const Expression* RewriteExpression(const Expression& input) override {
    const ast::Io* io = input.As<ast::Input>().io;
    if (!IsLinear(io)) return nullptr;
    const Expression* varying = b.Input(io, ast::WithScalar(input.type, TypeKind::kF32));
    const Expression* position =
        b.Input(ast::BuiltinValue::kPosition, ast::Shaped(TypeKind::kF32, 4));
    return b.Convert(input.type->scalar, TimesW(varying, position));
  }

  // The position may be set last, so the linear outputs wait for the end.
  bool RewriteStatement(const ast::Statement& statement) override {
    const auto& output = statement.As<ast::SetOutput>();
    if (output.io->builtin == ast::BuiltinValue::kPosition) {
      position_ = b.Once(output.value);
      b.SetOutput(output.io, position_);
      return true;
    }
    if (!IsLinear(output.io)) return false;
    outputs_.Push({output.io, b.Once(b.Convert(TypeKind::kF32, output.value))});
    return true;
  }

  void Leave() override {
    for (const auto& [io, value] : outputs_) b.SetOutput(io, TimesW(value, position_));
  }

 private:
  struct Waiting {
    const ast::Io* io;
    const Expression* value;
  };

  const Expression* TimesW(const Expression* value, const Expression* position) {
    return b.Binary(Op::kMultiply, {value, b.Swizzle(position, "w")});
  }

  const Expression* position_ = nullptr;
  Vector<Waiting> outputs_;
};

bool HasLinearOutputs(const ast::Function& entry_point) {
  const Type& result = *entry_point.return_type;
  return entry_point.stage == Stage::kVertex && result.Is(TypeKind::kStruct) &&
         std::ranges::any_of(result.AsStruct().members, IsLinear, &ast::StructMember::io);
}

}  // namespace

void AddLinearInterpolation(Context& context) {
  const ast::Function& entry_point = *context.lowered.source_entry_point;
  if (Language(context.options).IsEs() &&
      (entry_point.stage == Stage::kFragment || HasLinearOutputs(entry_point))) {
    context.arena.New<LinearInterpolation>(context);
  }
}

}  // namespace umber::writer::glsl
