// SPDX-License-Identifier: Apache-2.0
//
// HLSL can put an array or structure together only in a declaration, with braces. Anywhere else, a
// function does that.
//
//   f(S(x, y))   =>   fn make_S(a, b) -> S { let made = S(a, b); return made; }
//                     f(make_S(x, y))
//
// A structure that has arrays or structures in it always comes from the function: beside a buffer
// load in one list, DXC gives them the wrong type when it writes SPIR-V.

#include <algorithm>
#include <string_view>

#include "src/writer/hlsl/transforms/transforms.h"
#include "src/writer/text/transforms/aggregate_uses.h"

namespace umber::writer::hlsl {
namespace {

class Constructors final : public text::AggregateUses {
 public:
  using AggregateUses::AggregateUses;

 private:
  const ast::Expression* RewriteUse(const ast::Expression& aggregate, Use use) override {
    if (aggregate.op != ast::Op::kConstruct) return nullptr;
    const ast::Type* type = aggregate.type;
    const ast::Expressions parts = aggregate.As<ast::Call>().arguments;
    const bool is_struct = type->Is(ast::TypeKind::kStruct);
    const bool nests =
        is_struct && std::ranges::any_of(parts, &ast::Type::IsAggregate, &ast::Expression::type);
    if (use == Use::kInitializer && !nests) return nullptr;

    constexpr size_t kLongestName = 100;
    const std::string_view name = context.arena.Concatenate(
        {"make_", is_struct ? type->AsStruct().name.substr(0, kLongestName) : "array"});
    return b.Call({name, type}, parts, [&](ast::Expressions parameters) {
      b.Return(b.Let("made", b.Construct(type, parameters)));
    });
  }
};

}  // namespace

void AddConstructors(transform::Context& context) { context.arena.New<Constructors>(context); }

}  // namespace umber::writer::hlsl
