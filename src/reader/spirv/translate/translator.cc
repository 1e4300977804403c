// SPDX-License-Identifier: Apache-2.0
//
// Passes over the module, and the values of ids.
#include "src/reader/spirv/translate/translator.h"

#include "src/reader/spirv/draft/join.h"

namespace umber::reader::spirv {
namespace {

// Whether the result has no more bits than the operands.
bool StaysInRange(uint32_t op) {
  switch (op) {
    case spv::OpBitwiseAnd:
    case spv::OpBitwiseOr:
    case spv::OpBitwiseXor:
    case spv::OpShiftRightLogical:
    case spv::OpShiftRightArithmetic:
    case spv::OpUDiv:
    case spv::OpUMod:
    case spv::OpSRem:
    case spv::OpSMod: return true;
    default: return false;
  }
}

}  // namespace

Translator::Translator(Module& module, const SpirvOptions& options, List<uint32_t> uniform_loads,
                       Arena& arena, Arena& tree_arena)
    : Drafter(module, arena, tree_arena),
      options_(options),
      uniform_loads_(uniform_loads),
      specialization_(module, options, arena),
      types_(module, specialization_, arena),
      forms_(module, types_, arena),
      draft_(arena),
      used_variables_(arena),
      output_fields_(arena),
      output_values_(arena),
      overrides_(arena),
      helpers_(arena),
      builtins_(arena),
      buffers_(arena),
      warned_(arena) {}

const Draft& Translator::Run() {
  do {
    serial_ = pass_ = ++last_serial_;
    is_stale_ = has_overrides_ = false;
    killed_ = nullptr;
    draft_.functions.Clear();
    used_variables_.Clear();
    const uint32_t frozen = specialization_.frozen_count();
    for (const Instruction entry_point : module_.entry_points) TranslateEntryPoint(entry_point);
    is_stale_ |= has_overrides_ && specialization_.frozen_count() != frozen;
  } while (is_stale_);
  BindResources();

  // A host may set a constant that no code uses, and WebGPU refuses an id that it does not know.
  Vector<Global*> overrides(arena_);
  for (const Instruction constant : module_.spec_constants) {
    module_.current = constant;
    if (types_[constant[1]]->kind != Type::kNumeric) continue;
    const Node* root = RootOf(ValueOf(constant[2]).node);
    if (root->kind == Node::kGlobal) overrides.Push(root->global);
  }
  Join(draft_, overrides.list(), module_, arena_);
  return draft_;
}

void Translator::Descend() {
  if (++nesting_ > kDeepestNesting)
    module_.PassLimit("the nesting of calls, constructs or constants");
}

const Value& Translator::NewModuleValue(uint32_t id) {
  const Instruction definition = module_.DefinitionOf(id);
  if (definition.op() == spv::OpVariable) {
    const Pointer* pointer = arena_.New<Pointer>(PointerTo(VariableOf(id)));
    Bind(id, {.pointer = pointer});
    return *module_[id].value;
  }
  Descend();
  Body* const body = std::exchange(body_, nullptr);
  const uint32_t serial = std::exchange(serial_, pass_);
  Bind(id, Constant(definition));
  serial_ = serial;
  body_ = body;
  Ascend();
  return *module_[id].value;
}

const ast::Type* Translator::ResultShape(Instruction in) {
  const ast::Type* shape = forms_.OfValue(types_[in[1]])->shape;
  if (shape == nullptr) module_.Invalid("the result must be a scalar, vector or matrix");
  return shape;
}

// An array that an override sizes has a type of its own for each variable. A type that WGSL lacks
// is refused where it is used, which says more than a mismatch would.
void Translator::CheckOtherType(const Type* actual, const Type* stated) const {
  const bool is_sized_later =
      actual->count_override != nullptr || stated->count_override != nullptr;
  if (is_sized_later || !actual->lack.empty() || AreAlike(actual, stated)) return;
  module_.Invalid("its type does not agree with that of an operand");
}

// A function's result could otherwise take the place of a constant, and so reach module scope.
Entry& Translator::ResultOf(Instruction in) {
  Entry& entry = module_[in[2]];
  if (entry.definition && body_ != nullptr) module_.Invalid("its result is already defined");
  return entry;
}

void Translator::Bind(uint32_t id, Value value) {
  value.owner = serial_;
  module_[id].value = arena_.New<Value>(value);
}

void Translator::BindResult(Instruction in, Value value) {
  value.owner = serial_;
  ResultOf(in).value = arena_.New<Value>(value);
}

// `node` reads nothing that may change.
Node* Translator::Keep(Node* node, const Type* type) {
  if (node->kind == Node::kLocal || node->kind == Node::kLiteral || body_ == nullptr) return node;
  Node* kept = Let(node, forms_.OfValue(type));
  kept->local->is_stable = node->effects == 0;
  return kept;
}

void Translator::SetResult(Instruction in, Node* node) {
  const Type* type = types_[in[1]];
  Form* form = forms_.OfValue(type);
  Entry& entry = ResultOf(in);
  if (entry.naming && body_ != nullptr) {
    node = Var(node, form, entry.name());
  } else {
    node = Keep(node, type);
  }
  entry.value = arena_.New<Value>(serial_, type, node);
}

void Translator::SetResult(Instruction in, Node* node, TypeKind scalar) {
  const ast::Type* shape = ResultShape(in);
  const uint32_t bits = types_[in[1]]->narrow_bits;
  if (shape->scalar != scalar) {
    if (shape->columns != 1) module_.Invalid("the result must be a scalar or a vector");
    const ast::Type* own = WithScalar(shape, scalar);
    node = Convert(Keep(node, own), own, shape->scalar);
  }
  const bool may_overflow = bits != 0 && (shape->scalar != scalar || !StaysInRange(in.op()));
  SetResult(in, may_overflow ? Narrowed(node, shape, bits) : node);
}

void Translator::RefuseNarrow(const Type* type) {
  if (type->has_narrow) module_.Refuse("this operation on 8- or 16-bit integers");
}

void Translator::RefuseWide(const Type* type) {
  if (type->shape != nullptr && type->shape->Has(ast::kHas64Bits))
    module_.Refuse("this operation on 64-bit numbers");
}

// `message` is a literal.
void Translator::WarnOnce(std::string_view message) {
  if (std::exchange(warned_[reinterpret_cast<uintptr_t>(message.data())], true)) return;
  module_.Warn("spirv-approximation", message);
}

}  // namespace umber::reader::spirv
