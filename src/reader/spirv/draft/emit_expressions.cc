// SPDX-License-Identifier: Apache-2.0
//
// Expressions and the names of types.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>

#include "src/base/float_text.h"
#include "src/base/limits.h"
#include "src/builtin/builtin.h"
#include "src/reader/spirv/draft/emitter.h"

namespace umber::reader::spirv {
namespace {

// The comparison that holds just when `node` does not, if there is one.
Op OppositeOf(const Node& node) {
  if (node.kind != Node::kBinary) return Op::kNone;
  if (node.op == Op::kEqual) return Op::kNotEqual;
  if (node.op == Op::kNotEqual) return Op::kEqual;
  if (!node.compares_integers) return Op::kNone;
  switch (node.op) {
    case Op::kLess: return Op::kGreaterEqual;
    case Op::kLessEqual: return Op::kGreater;
    case Op::kGreater: return Op::kLessEqual;
    default: return Op::kLess;
  }
}

// How one would write a literal, or nothing to leave that to the writer, which adds a suffix.
std::string_view BareSpelling(const ast::Value& value, Arena& arena) {
  constexpr std::string_view kWholeFloats[] = {"0.0", "1.0", "2.0", "3.0", "4.0"};
  const ast::Lane lane = value.lanes[0];
  char digits[24] = "0x";
  char* end = nullptr;
  if (value.type == ast::kI32Type) {
    end = std::to_chars(digits, std::end(digits), lane.AsInt()).ptr;
  } else if (value.type == ast::kU32Type && lane.bits >= 1U << 30) {
    end = std::to_chars(digits + 2, std::end(digits), lane.bits, 16).ptr;
    *end++ = 'u';
  } else if (value.type == ast::kF32Type) {
    const double number = lane.AsFloat();
    if (!std::signbit(number) && number <= 4 && number == static_cast<int>(number))
      return kWholeFloats[static_cast<size_t>(number)];
    FloatText text;
    const std::string_view shortest = SpellShortest(static_cast<float>(number), text);
    // A bare number is rounded twice, which can move the very small and the very great.
    if (std::fabs(number) < 1e-9 || std::fabs(number) > 1e9) return {};
    return arena.Concatenate(
        {shortest, shortest.find_first_of(".e") == std::string_view::npos ? ".0" : ""});
  } else {
    return {};
  }
  return arena.Concatenate({{digits, static_cast<size_t>(end - digits)}});
}

// Whether `call` makes a composite of `argument` as it is, and does not convert it.
bool IsPartOf(const Node& call, const Node& argument) {
  if (call.kind != Node::kConstruct || argument.kind != Node::kLiteral) return false;
  const ast::Type* shape = call.form->shape;
  return shape == nullptr || shape->scalar == argument.literal->type->scalar;
}

bool IsPointer(const Node& node) {
  return node.kind == Node::kLocal && node.local->kind == Local::kParameter &&
         node.local->writes != 0;
}

}  // namespace

const Node& Emitter::ResolveCopies(const Node& node) {
  const Node* result = &node;
  while (result->kind == Node::kLocal && result->local->is_joined) {
    Step& definition = *result->local->definition;
    // A long chain of copies is walked only once.
    const Node* value = definition.value;
    if (value->kind == Node::kLocal && value->local->is_joined) {
      // Invalid phis can make a ring of copies, which shrinks to this. `Name` then refuses it.
      if (value->local == result->local) break;
      definition.value = value->local->definition->value;
    }
    result = definition.value;
  }
  return *result;
}

// Beside a value that only run time knows, and alone, a bare number becomes an i32 or an f32.
const ast::Expression* Emitter::Expression(const Node& written, Suffix suffix) {
  const Node& node = Resolve(written);
  const Span span = &node != &written ? SpanAt(written.local->definition->word) : span_;
  if (node.kind == Node::kLocal && !IsPointer(node)) return Name(*node.local, span);
  if (node.kind == Node::kGlobal) return builder_.NewName(span, node.global->symbol);
  if (node.kind == Node::kLiteral) return Literal(*node.literal, suffix);
  if (++depth_ > 2 * limits::kExpressionHeight) module_.PassLimit("the depth of one expression");
  const Span outer = std::exchange(span_, span);
  const ast::Expression* result = Operation(node);
  span_ = outer;
  --depth_;
  return result;
}

const ast::Expression* Emitter::Literal(const ast::Value& value, Suffix suffix) {
  return builder_.NewLiteral(span_, &value,
                             suffix == Suffix::kNeeded ? "" : BareSpelling(value, tree_arena_));
}

const ast::Expression* Emitter::Name(const Local& local, Span span) {
  // A local gets its name where it is declared.
  if (local.symbol == ast::Symbol::kNone)
    module_.Invalid("a value is used ahead of its definition");
  return builder_.NewName(span, local.symbol);
}

const ast::Expression* Emitter::Operation(const Node& node) {
  switch (node.kind) {
    case Node::kLocal: return builder_.NewUnary(span_, Op::kIndirection, Name(*node.local, span_));
    case Node::kUnary:
      if (node.op == Op::kNot) return Negation(*node.operand());
      if (node.op == Op::kAddressOf && IsPointer(*node.operand())) {
        return Name(*node.operand()->local, span_);
      }
      return builder_.NewUnary(span_, node.op, Expression(*node.operand()));
    case Node::kBinary: return Binary(node.op, node);
    case Node::kIndex: {
      const ast::Expression* object = Expression(*node.operand());
      return builder_.NewIndex(span_, object, Expression(*node.operand(1)));
    }
    case Node::kMember:
      if (node.field->form == nullptr) node.field->symbol = builder_.Intern(node.field->name);
      if (node.field->symbol == ast::Symbol::kNone)
        module_.Invalid("an operand has the wrong type");
      return builder_.NewMember(span_, Expression(*node.operand()), node.field->symbol);
    case Node::kSwizzle:
      return builder_.NewMember(span_, Expression(*node.operand()), SwizzleSymbol(node.swizzle));
    case Node::kBuiltin: {
      ast::Symbol& symbol = builtin_symbols_[static_cast<size_t>(node.op)];
      if (symbol == ast::Symbol::kNone) symbol = builder_.Intern(builtin::NameOf(node.op));
      return Call(builder_.NewName(span_, symbol), node);
    }
    case Node::kMatrixAccess: {
      const std::string_view name = builtin::NameOf(node.op);
      const auto majorness = [&] { return Word(node.is_column_major ? "col_major" : "row_major"); };
      return Call(node.op == Op::kSubgroupMatrixLoad
                      ? Templated(name, {TypeName(*node.form), majorness()})
                      : Templated(name, {majorness()}),
                  node);
    }
    case Node::kBitcast: return Call(Templated("bitcast", {TypeName(*node.form)}), node);
    case Node::kConstruct: return Call(TypeName(*node.form), node);
    case Node::kCall: return Call(builder_.NewName(span_, node.function->symbol), node);
    case Node::kHelper: return Call(builder_.NewName(span_, node.helper->symbol), node);
    default: return Expression(*node.operand());
  }
}

const ast::Expression* Emitter::Negation(const Node& condition) {
  const Node& node = Resolve(condition);
  if (node.kind == Node::kUnary && node.op == Op::kNot) return Expression(*node.operand());
  const Op opposite = OppositeOf(node);
  if (opposite == Op::kNone) return builder_.NewUnary(span_, Op::kNot, Expression(condition));
  return Binary(opposite, node);
}

const ast::Expression* Emitter::Binary(Op op, const Node& node) {
  const auto is_literal = [](const Node* each) { return Resolve(*each).kind == Node::kLiteral; };
  const bool is_typed = !node.is_known || (op != Op::kShiftLeft && op != Op::kShiftRight &&
                                           !std::ranges::all_of(node.operands(), is_literal));
  const ast::Expression* left = Operand(*node.operand(), is_typed);
  return builder_.NewBinary(span_, op, left, Operand(*node.operand(1), is_typed));
}

const ast::Expression* Emitter::Call(const ast::Identifier* callee, const Node& node) {
  auto* arguments = tree_arena_.Uninitialized<const ast::Expression*>(node.count);
  for (uint32_t i = 0; i < node.count; ++i) {
    const Node& argument = *node.operand(i);
    arguments[i] = Operand(argument, !node.is_known || IsPartOf(node, argument));
  }
  return builder_.NewCall(span_, callee, {arguments, node.count});
}

const ast::Identifier* Emitter::TypeName(Form& form) {
  switch (form.kind) {
    case Form::kTransposed: return TypeName(*form.element);
    case Form::kAtomic: return Templated("atomic", {TypeName(*form.element)});
    case Form::kArray: {
      const ast::Expression* element = TypeName(*form.element);
      if (form.count_override != nullptr) {
        return Templated("array", {element, Expression(form.count_override->reference)});
      }
      return form.count == 0 ? Templated("array", {element})
                             : Templated("array", {element, Number(form.count)});
    }
    case Form::kSubgroupMatrix:
      return Templated(form.name, {TypeName(*form.element), Number(form.count), Number(form.rows)});
    case Form::kNumeric:
      if (form.name.back() == '>') {
        return Templated(form.name.substr(0, form.name.find('<')),
                         {Word(InfoOf(form.shape->scalar).name)});
      }
      [[fallthrough]];
    case Form::kOpaque:
      if (form.symbol == ast::Symbol::kNone) form.symbol = builder_.Intern(form.name);
      break;
    default: break;
  }
  return builder_.NewName(span_, form.symbol);
}

const ast::Identifier* Emitter::Word(std::string_view text) {
  return builder_.NewName(span_, builder_.Intern(text));
}

const ast::Identifier* Emitter::Templated(std::string_view name,
                                          std::initializer_list<const ast::Expression*> arguments) {
  return builder_.NewTemplated(span_, builder_.Intern(name),
                               tree_arena_.Copy(ast::Expressions(arguments)));
}

const ast::Expression* Emitter::Number(uint32_t number) {
  const ast::Type* type = number > INT32_MAX ? ast::kU32Type : ast::kAbstractIntType;
  return builder_.NewLiteral(span_, ast::Splat(tree_arena_, type, ast::Lane::Int(number)));
}

ast::Symbol Emitter::SwizzleSymbol(ast::Swizzle swizzle) {
  ast::Symbol& component = component_symbols_[swizzle[0]];
  if (swizzle.count == 1 && component != ast::Symbol::kNone) return component;
  char letters[4];
  for (uint32_t i = 0; i < swizzle.count; ++i) letters[i] = "xyzw"[swizzle[i]];
  const ast::Symbol symbol = builder_.Intern({letters, swizzle.count});
  if (swizzle.count == 1) component = symbol;
  return symbol;
}

}  // namespace umber::reader::spirv
