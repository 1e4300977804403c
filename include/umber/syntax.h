// SPDX-License-Identifier: Apache-2.0
//
// A read-only view of a program as its author wrote it, with what the compiler knows of each part.
//
//   const syntax::Tree tree(program);
//   for (const syntax::Node node : tree.root().descendants()) {
//     if (node.kind() == syntax::Kind::kCall) Use(node.child(syntax::Role::kCallee).declaration());
//   }
//
// `Node`, `Type`, `Value` and `Token` are handles: pass them by value. They, and the text that they
// give, last as long as any copy of their tree. A null handle is false, and answers every question
// with null, zero or nothing. No call throws, and any number of threads may share a tree.
//
// Later releases may add enumerators, at the end.
#ifndef UMBER_SYNTAX_H_
#define UMBER_SYNTAX_H_

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "umber/diagnostic.h"
#include "umber/export.h"
#include "umber/program.h"

namespace umber::syntax {

// What a node is. The comments give the roles of its children, in source order: `?` marks one that
// may be absent, and `*` any number. Attributes, with `Role::kAttribute`, come first.
enum class Kind : uint8_t {
  kNone,
  kModule,     // directive* declaration*
  kDirective,  // Named "enable", "requires" or "diagnostic". A transform keeps only its effect.
  kError,  // part*: broken code, with what could be parsed of it. Any child may be absent there.

  // Declarations. One inside a function stands where a statement does.
  kFunction,   // parameter* return-attribute* type? body
  kParameter,  // type
  kVar,        // template-argument* type? initializer?
  kLet,        // type? initializer
  kConst,      // type? initializer
  kOverride,   // type? initializer?
  kStruct,     // member*
  kMember,     // type
  kAlias,      // type

  // Attributes, which other languages call decorations.
  kAttribute,    // argument*
  kContextName,  // An argument that is no expression, as `position` in `@builtin(position)`.

  // Statements.
  kCompound,       // statement*
  kAssignment,     // target? value: `=` or `+=` and the like. `_ = value` has no target.
  kIncrement,      // target
  kDecrement,      // target
  kCallStatement,  // value
  kIf,             // condition body else?
  kSwitch,         // condition body-attribute* clause*
  kClause,         // selector* body
  kDefault,        // The selector `default`.
  kLoop,           // body
  kFor,            // initializer? condition? update? body
  kWhile,          // condition body
  kContinuing,     // body: the last statement in the body of a `loop`.
  kBreakIf,        // condition: the last statement in the body of a `continuing`.
  kBreak,
  kContinue,
  kReturn,  // value?
  kDiscard,
  kConstAssert,  // condition: at module scope too.

  // Expressions. As in WGSL's grammar, a type is written as one. Parentheses are not nodes.
  kLiteral,
  kIdentifier,    // template-argument*
  kUnary,         // operand
  kBinary,        // left right
  kIndex,         // object index
  kMemberAccess,  // object
  kSwizzle,       // object
  kCall,          // callee argument*: of a function, a builtin function or a value constructor.
};

// What a node is to its parent.
enum class Role : uint8_t {
  kNone,
  kPart,
  kDirective,
  kDeclaration,
  kParameter,
  kMember,
  kAttribute,
  kReturnAttribute,
  kBodyAttribute,
  kType,
  kInitializer,
  kBody,
  kStatement,
  kTarget,
  kValue,
  kCondition,
  kElse,
  kClause,
  kSelector,
  kUpdate,
  kTemplateArgument,
  kOperand,
  kLeft,
  kRight,
  kObject,
  kIndex,
  kCallee,
  kArgument,
};

enum class TypeKind : uint8_t {
  kNone,
  kBool,
  kAbstractInt,
  kAbstractFloat,
  kI32,
  kU32,
  kF32,
  kF16,
  kVector,
  kMatrix,
  kAtomic,
  kArray,
  kStruct,
  kBuffer,
  kPointer,
  kSampler,
  kTexture,
};

enum class TokenKind : uint8_t {
  kNone,
  kIdentifier,
  kKeyword,
  kLiteral,
  kPunctuation,
  kTemplateBracket,  // The `<` or `>` of a template list.
  kComment,
  kInvalid,
};

class Node;
class Nodes;
struct Index;  // What a tree holds.

// A type, with aliases resolved. Within one tree, equal types have equal handles.
class UMBER_API Type {
 public:
  Type() = default;
  explicit operator bool() const { return type_ != nullptr; }
  friend bool operator==(Type, Type) = default;

  TypeKind kind() const;
  // As WGSL spells it, as in "vec3<f32>". Empty if memory runs out.
  std::string spelling() const;

  // A vector's component, a matrix's column, an array's element, what an atomic holds, a pointer's
  // store type, or the scalar that a texture yields.
  Type element() const;
  // Of components, columns, elements or members. It is 0 if it is not a const-expression.
  uint32_t count() const;
  // The spec's SizeOf and AlignOf. The size is 0 unless the type has a creation-fixed footprint.
  uint32_t size() const;
  uint32_t alignment() const;

  // Of a pointer, as WGSL spells them. A storage texture has an access mode too.
  std::string_view address_space() const;
  std::string_view access_mode() const;

  // Of a structure that the author declared.
  Node declaration() const;

 private:
  friend struct Index;
  friend class Value;
  const Index* index_ = nullptr;
  const void* type_ = nullptr;
};

// The value of a const-expression.
class UMBER_API Value {
 public:
  Value() = default;
  explicit operator bool() const { return static_cast<bool>(type_); }

  Type type() const { return type_; }

  // Each gives nothing unless the value is a scalar of its sort.
  std::optional<bool> AsBool() const;
  std::optional<int64_t> AsInteger() const;
  std::optional<double> AsFloat() const;

  // A component, column, element or member. Null from `type().count()` on.
  Value operator[](size_t position) const;

 private:
  friend struct Index;
  Type type_;
  const void* parts_ = nullptr;
};

// A token or a comment.
class UMBER_API Token {
 public:
  Token() = default;
  explicit operator bool() const { return index_ != nullptr; }

  TokenKind kind() const { return kind_; }
  std::string_view text() const;
  std::string_view file() const;
  Range range() const;

 private:
  friend struct Index;
  const Index* index_ = nullptr;
  uint32_t begin_ = 0;
  uint32_t end_ = 0;
  TokenKind kind_ = TokenKind::kNone;
};

// A declaration, attribute, statement or expression.
class UMBER_API Node {
 public:
  Node() = default;
  explicit operator bool() const { return index_ != nullptr; }
  friend bool operator==(Node, Node) = default;

  Kind kind() const;
  bool is_declaration() const;
  bool is_statement() const;  // Also true of a declaration that stands where a statement does.
  bool is_expression() const;

  // The nodes of a tree are numbered from 0 in the order of a walk, so this can index a table.
  uint32_t id() const { return id_; }

  Node parent() const;
  Role role() const;
  Node child(Role role) const;  // The first that has this role.
  Nodes children() const;
  Nodes descendants() const;  // Each comes before its children, and those in source order.

  // What a declaration declares, an identifier, member access or swizzle names, or an attribute or
  // a context-dependent name is called.
  std::string_view name() const;
  // The operator of a unary or binary expression, an assignment, an increment or a decrement.
  std::string_view op() const;

  // What an identifier or a member access names. Null if that is predeclared.
  Node declaration() const;

  // The type of an expression's value after automatic conversions, the type that it names, or that
  // of what a declaration declares. It is the store type for a reference or a `var`, and the return
  // type for a function. Null if there is none, or if an error hides it.
  Type type() const;
  // Of a const-expression that is evaluated, or of a `const` declaration.
  Value value() const;

  // Whether the expression stays a reference where it stands: the load rule does not apply to it.
  bool is_reference() const;
  // Of a `var`, or of an expression that is a reference or is loaded from one.
  std::string_view address_space() const;
  std::string_view access_mode() const;

  // Where the node was written: with its attributes, but without the parentheses around an
  // expression or the `;` after a statement. Transforms keep these, so after one the text of a node
  // need not match its children.
  std::string_view text() const;
  std::string_view file() const;
  Range range() const;
  Range name_range() const;

  // The tokens and comments in `range`, if `ParseOptions::keep_syntax` kept them. The root has
  // those of all files. The result of a transform has none.
  std::span<const Token> tokens() const;

 private:
  friend struct Index;
  friend class Nodes;
  const Index* index_ = nullptr;
  uint32_t id_ = 0;
};

// A sequence of nodes, for a range-based `for` or for `std::ranges`.
class UMBER_API Nodes {
 public:
  class UMBER_API Iterator {
   public:
    using iterator_concept = std::forward_iterator_tag;
    using iterator_category = std::input_iterator_tag;
    using value_type = Node;
    using difference_type = std::ptrdiff_t;
    using reference = Node;
    using pointer = void;

    Node operator*() const { return node_; }
    Iterator& operator++();
    Iterator operator++(int) {
      const Iterator before = *this;
      ++*this;
      return before;
    }
    friend bool operator==(Iterator, Iterator) = default;

   private:
    friend struct Index;
    Node node_;
    bool descends_ = false;
  };

  Iterator begin() const { return begin_; }
  Iterator end() const { return end_; }
  bool empty() const { return begin_ == end_; }

 private:
  friend struct Index;
  Iterator begin_;
  Iterator end_;
};

// Immutable and cheap to copy. It keeps its program alive.
class UMBER_API Tree {
 public:
  // Takes time in proportion to the program's size, and works within its memory budget. The tree
  // of a program with errors has what could be parsed, and the types that could be worked out.
  explicit Tree(const Program& program);

  // Whether the tree could be made. If not, `diagnostics` says why, and the root is null. The
  // program's own errors do not count.
  bool ok() const;
  std::span<const Diagnostic> diagnostics() const;

  Node root() const;

  // The innermost node whose text holds the byte at `offset` of `Program::files()[file]`, or null.
  Node NodeAt(uint32_t offset, size_t file = 0) const;

 private:
  friend struct Index;
  std::shared_ptr<const Index> index_;  // Null if memory ran out.
};

}  // namespace umber::syntax

#endif  // UMBER_SYNTAX_H_
