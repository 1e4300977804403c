// SPDX-License-Identifier: Apache-2.0
//
// Turns the inputs and outputs that are left into module variables.
//
//   output(location 0) = input(location 1)   =>   var<input> a;  var<output> b;  b = a;

#include <iterator>

#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

class InterfaceVariables final : public Transform {
 public:
  explicit InterfaceVariables(Context& shared) : Transform(shared) {
    Want({Op::kInput, Op::kOutput});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    const ast::Io* io = expression.As<ast::Input>().io;
    // A built-in value may be asked for by the author and by any number of transforms.
    const Expression*& variable = builtins_[static_cast<size_t>(io->builtin)];
    if (variable == nullptr || io->builtin == ast::BuiltinValue::kNone) {
      variable = Declare(AddressSpace::kInput, ast::Access::kRead, io, expression.type);
    }
    const Expression* value = b.Load(variable);
    return value->type == expression.type ? value : b.Convert(TypeKind::kF16, value);
  }

  bool RewriteStatement(const ast::Statement& statement) override {
    const auto& output = statement.As<ast::SetOutput>();
    const Expression* variable =
        Declare(AddressSpace::kOutput, ast::Access::kReadWrite, output.io, output.value->type);
    b.Store({variable, variable->type == output.value->type
                           ? output.value
                           : b.Convert(TypeKind::kF32, output.value)});
    return true;
  }

 private:
  const Expression* Declare(AddressSpace space, ast::Access access, const ast::Io* io,
                            const Type* type) {
    if (io->location && io->location == context.options.pixel_center_location)
      ClaimCenter(space, *io);
    if (type->Has(ast::kHasF16) && !context.capabilities.has_f16_io)
      type = ast::WithScalar(type, TypeKind::kF32);
    const std::string_view hint = io->builtin != ast::BuiltinValue::kNone
                                      ? NameOf(ast::kBuiltinValueNames, io->builtin)
                                      : io->name;
    ast::ModuleVariable* variable =
        b.NewModuleVariable(space, access, type, nullptr, hint.empty() ? "output" : hint);
    variable->io = io->builtin == ast::BuiltinValue::kFragDepth ? WithEarlyDepthMode(io) : io;
    if (io->span.end != 0) variable->span = io->span;
    return b.Add(variable);
  }

  // Two modes of @early_depth_test say what WGSL's depth modes do.
  const ast::Io* WithEarlyDepthMode(const ast::Io* depth) {
    using enum ast::DepthMode;
    const ast::DepthMode mode = context.lowered.source_entry_point->early_depth_test;
    if (mode != kLessEqual && mode != kGreaterEqual) return depth;
    auto* io = context.arena.New<ast::Io>(*depth);
    io->depth_mode = mode == kLessEqual ? kLess : kGreater;
    return io;
  }

  void ClaimCenter(AddressSpace space, const ast::Io& io) {
    const bool between_stages =
        (space == AddressSpace::kOutput) == (context.lowered.stage == Stage::kVertex);
    // Even a shader that never asks for its position must leave the location alone.
    const bool is_authors = io.span.end != 0;
    if (!between_stages || !(std::exchange(center_is_taken_, true) || is_authors)) return;
    context.diagnostics.Error(kNowhere, "invalid-option",
                              "'pixel_center_location' is a location that the shader uses");
  }

  bool center_is_taken_ = false;
  const Expression* builtins_[std::size(ast::kBuiltinValueNames)] = {};
};

}  // namespace

void AddInterfaceVariables(Context& context) { context.arena.New<InterfaceVariables>(context); }

}  // namespace umber::transform
