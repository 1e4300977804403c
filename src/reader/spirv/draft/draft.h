// SPDX-License-Identifier: Apache-2.0
//
// The draft: WGSL in a form that is easier to make than the source tree. Nodes may be shared, each
// result of an instruction is a local of its own, and nothing is named or declared yet.
// `Join` then decides which locals become parts of expressions, and where the others are declared.
#ifndef UMBER_SRC_READER_SPIRV_DRAFT_DRAFT_H_
#define UMBER_SRC_READER_SPIRV_DRAFT_DRAFT_H_

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "src/ast/attribute.h"
#include "src/ast/names/enumerants.h"
#include "src/ast/names/symbol.h"
#include "src/ast/op.h"
#include "src/ast/types/type.h"
#include "src/ast/types/value.h"
#include "src/base/arena.h"
#include "src/base/vector.h"
#include "umber/language.h"

namespace umber::reader::spirv {

using ast::AddressSpace;
using ast::Op;
using ast::TypeKind;

struct Body;
struct Form;
struct Function;
struct Global;
struct Local;
struct Step;
struct Type;

struct Field {
  std::string_view name;  // A wish, as all names in the draft are.
  Form* form = nullptr;
  uint32_t size = 0;  // For @size, if not 0.
  const ast::Io* io = nullptr;
  ast::Symbol symbol = {};
};

// A WGSL type, and how it holds the values of a SPIR-V type.
struct Form {
  enum Kind : uint8_t {
    kNumeric,         // `shape`.
    kAtomic,          // Of `element`.
    kArray,           // Of `element`. It may hold a matrix's columns or a vector's components.
    kStruct,          // Of `fields`. It may hold an array's elements.
    kPadded,          // A struct whose one field has the size of an array's stride.
    kTransposed,      // `element` holds the transpose of a matrix.
    kRaw,             // No type: its bytes lie somewhere in an array of words.
    kOpaque,          // The predeclared type `name`.
    kSubgroupMatrix,  // `name`, of the component `element`, with `count` columns and `rows`.
  };

  Kind kind = kNumeric;
  bool is_needed = false;
  bool has_array = false;
  bool is_like_value = false;  // A laid-out struct that can also hold the type's values.
  bool is_unwrapped = false;   // A struct that is declared as its one field.
  const Type* type = nullptr;
  const ast::Type* shape = nullptr;
  Form* element = nullptr;
  uint32_t count = 0;  // 0 for an array whose count is not fixed.
  uint32_t rows = 0;
  uint32_t align = 4;
  uint64_t size = 4;
  Global* count_override = nullptr;
  std::span<Field> fields = {};
  std::span<Field*> field_of_part = {};  // By SPIR-V's index. Null for what WGSL cannot hold.
  std::string_view name = {};
  ast::Symbol symbol = {};
};

// A function that is written in WGSL, in helpers.cc.
struct Helper {
  std::string_view name;
  std::string_view text;
  bool is_needed = false;
  ast::Symbol symbol = {};
};

struct Node {
  enum Kind : uint8_t {
    kLiteral,
    kLocal,
    kGlobal,
    kUnary,
    kBinary,
    kIndex,
    kMember,
    kSwizzle,
    kBuiltin,
    kBitcast,
    kConstruct,
    kCall,
    kHelper,
    kMatrixAccess,  // The builtin `op`, for a subgroup matrix of `form`.
    kNothing,       // What an entry point without outputs returns.
    kJoined,        // Its one operand has been joined already.
  };
  // What evaluating it does, apart from naming locals and globals.
  enum Effect : uint8_t { kReads = 1, kReadsLocals = 2, kWrites = 4, kCollective = 8 };

  std::span<Node*> operands() const { return {first_operand, count}; }
  Node* operand(size_t index = 0) const { return first_operand[index]; }

  Kind kind = kLiteral;
  Op op = Op::kNone;
  uint8_t effects = 0;
  // Whether it may be a const- or override-expression, whose faults are errors in WGSL.
  bool is_known = false;
  bool compares_integers = false;
  bool is_column_major = false;
  ast::Swizzle swizzle = {};
  uint16_t height = 1;
  uint32_t count = 0;
  Node** first_operand = nullptr;
  union {
    const ast::Value* literal = nullptr;
    Local* local;
    Global* global;
    Field* field;
    Form* form;
    Function* function;
    Helper* helper;
  };
};

// One component of a vector, or a scalar.
struct Component {
  bool operator==(const Component&) const = default;

  Node* whole = nullptr;
  uint8_t width = 1;  // Of `whole`.
  uint8_t index = 0;
};

inline bool IsSplat(List<Component> components) {
  return std::ranges::count(components, components[0]) == std::ssize(components);
}

// A parameter, a variable, a phi or the result of an instruction.
struct Local {
  enum Kind : uint8_t {
    kResult,
    kPhi,       // Each use comes after an assignment in the same pass of the code around both.
    kVariable,  // It may keep its value from one pass of a loop to the next.
    kParameter  // A pointer if anything writes it.
  };

  bool IsMutable() const { return writes > (definition != nullptr ? 1U : 0U); }

  Node reference;
  Kind kind = kResult;
  bool is_kept = false;       // It is the author's, or hides a constant, so it is not joined.
  bool is_mentioned = false;  // So a later assignment cannot be its definition.
  bool is_stable = false;     // Its defining expression may be evaluated again at any use.
  uint32_t writes = 0;
  Form* form = nullptr;
  Step* definition = nullptr;  // An assignment of the whole that is its first mention.
  const Body* home = nullptr;  // Where a result is defined.
  std::string_view name = {};
  const Component* components = nullptr;  // If they are known to come from other values.
  const ast::Io* io = nullptr;

  // Set by `Join`.
  bool is_joined = false;
  bool is_hoisted = false;  // It is declared apart from its definition.
  bool is_argument = false;
  bool is_conditional = false;
  uint8_t depth = 0;
  uint32_t uses = 0;
  uint32_t last_mention = UINT32_MAX;
  uint32_t next_write = 0;
  ast::Symbol symbol = {};
};

// A module-scope variable, constant or override.
struct Global {
  enum Kind : uint8_t { kVariable, kConstant, kOverride };

  Node reference;
  Kind kind = kVariable;
  AddressSpace space = AddressSpace::kNone;
  bool is_written = false;
  bool is_needed = false;
  uint32_t word = 0;
  std::string_view name = {};
  Form* form = nullptr;
  std::string_view handle[3] = {};  // In place of `form`: a type's name and template arguments.
  Node* initializer = nullptr;
  std::optional<uint32_t> id = {};
  std::optional<BindingPoint> binding = {};
  std::optional<BindingPoint> split_from = {};
  std::optional<uint32_t> array_count = {};  // Of a binding array; 0 leaves it to the host.
  ast::Symbol symbol = {};
};

// A list of steps. They are linked from the last to the first until `Join` turns them round.
struct Body {
  bool empty() const { return first == nullptr; }

  Step* first = nullptr;
  Step* last = nullptr;
  bool falls = true;  // False only if its end is surely not reached.
};

struct Case {
  Vector<Node*> selectors;  // Null stands for `default`.
  Body body = {};
};

struct Step {
  enum Kind : uint8_t {
    kAssign,      // target = value.
    kEvaluate,    // value.
    kDeclare,     // target, which is a local.
    kIf,          // value, body, otherwise.
    kSwitch,      // value, cases.
    kLoop,        // body, whose last step may be the next kind.
    kContinuing,  // body, whose last step may be the next kind.
    kBreakIf,     // value.
    kBreak,
    kContinue,
    kDiscard,
    kReturn,  // value, which may be null.
  };

  Local* defined() const {
    const bool defines = kind == kAssign && target->kind == Node::kLocal;
    return defines && target->local->definition == this ? target->local : nullptr;
  }

  Kind kind = kAssign;
  uint32_t word = 0;  // The offset of its instruction.
  Node* target = nullptr;
  Node* value = nullptr;
  Step* link = nullptr;
};

// The kinds from `kIf` to `kContinuing`.
struct Compound : Step {
  Body body = {};
  Body otherwise = {};
  std::span<Case*> cases = {};
  // If set, an `if` may be the right side of this operator, and the step before it the left.
  Op short_circuit = Op::kNone;
  bool has_continue = false;
  // Set by `Join`, for a loop.
  bool continuing_uses_body = false;
  uint32_t end_time = 0;
};

struct Function {
  explicit Function(Arena& arena) : parameters(arena), variables(arena) {}

  std::string_view name;
  uint32_t word = 0;
  uint32_t words = 0;  // About how long it is in the module.
  Stage stage = Stage::kNone;
  bool tests_early = false;
  Vector<Local*> parameters;
  Vector<Local*> variables;  // Those that may have to be declared at its top.
  Form* result = nullptr;
  const ast::Io* result_io = nullptr;
  Node* workgroup_size[3] = {};
  Body body;
  ast::Symbol symbol = {};
};

// What the module will declare, each list in order. `Join` fills all but `functions`.
struct Draft {
  explicit Draft(Arena& arena) : functions(arena), structs(arena), globals(arena), helpers(arena) {}

  void NeedScalar(TypeKind scalar) {
    if (scalar < TypeKind::kF16) return;
    extensions.Add(scalar == TypeKind::kF16   ? Extension::kF16
                   : scalar == TypeKind::kF64 ? Extension::kShaderF64
                                              : Extension::kShaderInt64);
  }

  Vector<Function*> functions;
  Vector<Form*> structs;
  Vector<Global*> globals;
  Vector<Helper*> helpers;
  ExtensionSet extensions;
  bool takes_derivatives = false;
};

// The local or global at the root of a place.
inline Node* RootOf(Node* place) {
  while (place->count != 0) place = place->operand();
  return place;
}

}  // namespace umber::reader::spirv

#endif  // UMBER_SRC_READER_SPIRV_DRAFT_DRAFT_H_
