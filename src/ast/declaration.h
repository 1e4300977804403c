// SPDX-License-Identifier: Apache-2.0
//
// Declarations: variables and values, functions, structures and aliases.
#ifndef UMBER_SRC_AST_DECLARATION_H_
#define UMBER_SRC_AST_DECLARATION_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "src/ast/attribute.h"
#include "src/ast/expression.h"
#include "src/ast/statement.h"
#include "src/base/arena.h"
#include "src/base/span.h"
#include "umber/language.h"

namespace umber::ast {

enum class DeclarationKind : uint8_t {
  // These five are a `Variable`, and at module scope a `ModuleVariable`.
  kVar,
  kLet,
  kConst,
  kOverride,
  kParameter,
  kFunction,
  kStruct,
  kAlias,
  kConstAssert,
};

struct Declaration {
  DeclarationKind kind = DeclarationKind::kVar;
  bool module_scope = false;
  bool generated = false;  // By lowering. Its `name` is then a hint, and need not be unique.
  bool broken = false;     // It has a syntax error, and any of its parts may be missing.
  Symbol symbol = {};
  // As parsed: the index in `Module::declarations`, or among the parameters and locals of the
  // function. Lowered: dense among all variables, or among all functions.
  uint32_t id = 0;
  uint32_t order = 0;  // Resolved, at module scope: greater than that of all it depends on.
  Span span = {};      // Of the name.
  std::string_view name = {};
  Attributes attributes = {};
  Span whole = {};  // From its attributes to its `}` or `;`. That of a local leaves out the `;`.

  bool IsVariable() const { return kind <= DeclarationKind::kParameter; }
  template <typename T>
  const T& As() const {
    return static_cast<const T&>(*this);
  }
};

struct Variable : Declaration {
  // Resolved. Of a `var`; a texture or sampler is in `kHandle`. Lowered: also of a parameter
  // that is passed by reference.
  AddressSpace space = AddressSpace::kNone;
  Access access = Access::kNone;
  // Resolved, for a pointer parameter: what the function, or one it calls, does through it.
  Access pointee_access = Access::kNone;
  // Resolved, for a function-scope `var`: how many assignments and `&` name it, up to 255.
  uint8_t mutations = 0;
  const Type* type = nullptr;  // Resolved. For a `var`, the store type.
  // Resolved: converted to `type`. That of a `const` is a `Constant`.
  const Expression* initializer = nullptr;
  const Io* io = nullptr;  // Resolved, for a parameter. Lowered: for an input or output variable.

  const Expression* written_type = nullptr;
  const Expression* written_space = nullptr;  // The template list of a `var`.
  const Expression* written_access = nullptr;
};

struct ModuleVariable;

// A static use of a module-scope `var` or `override`, even one that is folded away.
struct Use {
  const ModuleVariable* variable;
  Span span;  // Of the first.
};

// How the generated code declares a variable's memory.
enum class Representation : uint8_t {
  kTyped,         // With the variable's own type.
  kWords,         // As an array of u32, vec4<u32> or f16, since the target lacks the layout.
  kBytes,         // With no type. It is reached only through `Op::kAtOffset`.
  kInImmediates,  // As a part of the one immediate block.
};

struct ModuleVariable : Variable {
  BindingPoint binding = {};  // Resolved, for a resource. Lowered: its slot in the generated code.
  // Resolved, for an override. Without @id, it is the least one that is free.
  uint16_t override_id = 0;
  bool has_explicit_id = false;
  List<Use> uses = {};  // Resolved: the overrides in its type and initializer, once each.
  // For a resource that the SPIR-V reader had to add: the module's own binding, which it serves.
  std::optional<BindingPoint> split_from = {};

  // Lowered.
  const ModuleVariable* source = nullptr;  // Null if generated.
  Representation representation = Representation::kTyped;
  bool dropped = false;  // A transform has taken it, and its resource, out of the output.
};

// A binding point as the key of a `Map`.
constexpr uint64_t BindingKey(BindingPoint point) {
  return uint64_t{point.group} << 32 | point.binding;
}

struct Function;

struct CallSite {
  const Function* callee;
  Span span;  // Of the first call.
};

// What the resolver learns of a function. Lists hold what it names itself, once each, so they grow
// linearly with the module; `Reach` follows them.
struct Summary {
  List<Use> uses;  // In its body, its attributes and its types.
  List<CallSite> calls;
  // These cover its callees too. Its own locals do not count as memory.
  uint8_t effects = 0;
  bool discards = false;
};

struct Function : Declaration {
  List<const Variable*> parameters = {};
  const Expression* written_return_type = nullptr;
  Attributes return_attributes = {};
  const Block* body = nullptr;
  uint32_t local_count = 0;  // Parameters included.

  // Resolved.
  const Type* return_type = nullptr;  // `kVoidType` if none.
  const Io* return_io = nullptr;
  Stage stage = Stage::kNone;
  bool must_use = false;
  DepthMode early_depth_test = DepthMode::kNone;
  const Expression* workgroup_size[3] = {};  // Null where left out.
  const Expression* subgroup_size = nullptr;
  Summary summary = {};
};

struct MemberDeclaration {
  std::string_view name;
  Symbol symbol = {};
  Span span = {};
  Attributes attributes = {};
  const Expression* written_type = nullptr;
  Span whole = {};
};

struct StructDeclaration : Declaration {
  List<MemberDeclaration> members = {};
  const Type* type = nullptr;  // Resolved.
};

struct Alias : Declaration {
  const Expression* written_type = nullptr;
  const Type* type = nullptr;  // Resolved.
};

struct ModuleAssert : Declaration {
  const Expression* condition = nullptr;
};

// The variable or value that `expression` names, or null.
inline const Variable* VariableOf(const Expression* expression) {
  const auto* identifier = expression->If<Identifier>();
  if (identifier == nullptr || identifier->declaration == nullptr) return nullptr;
  return identifier->declaration->IsVariable() ? &identifier->declaration->As<Variable>() : nullptr;
}

// The function that an `Op::kCall` calls.
inline const Function& CalleeOf(const Call& call) {
  return call.callee->declaration->As<Function>();
}

}  // namespace umber::ast

#endif  // UMBER_SRC_AST_DECLARATION_H_
