// SPDX-License-Identifier: Apache-2.0
//
// Reads the compiler's tree into the rows of an `Index`, in source order and as it was written.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "src/ast/attribute.h"
#include "src/ast/declaration.h"
#include "src/ast/expression.h"
#include "src/ast/names/symbol.h"
#include "src/ast/statement.h"
#include "src/builtin/builtin.h"
#include "src/syntax/index.h"

namespace umber::syntax {
namespace {

// Null for the stand-ins of no type and of an error.
const ast::Type* KnownType(const ast::Type* type) {
  return type == ast::kErrorType || type == ast::kVoidType ? nullptr : type;
}

Kind KindOf(ast::DeclarationKind kind) {
  switch (kind) {
    case ast::DeclarationKind::kVar: return Kind::kVar;
    case ast::DeclarationKind::kLet: return Kind::kLet;
    case ast::DeclarationKind::kConst: return Kind::kConst;
    case ast::DeclarationKind::kOverride: return Kind::kOverride;
    case ast::DeclarationKind::kParameter: return Kind::kParameter;
    case ast::DeclarationKind::kFunction: return Kind::kFunction;
    case ast::DeclarationKind::kStruct: return Kind::kStruct;
    case ast::DeclarationKind::kAlias: return Kind::kAlias;
    case ast::DeclarationKind::kConstAssert: break;
  }
  return Kind::kConstAssert;
}

// Whether the left operand of `&&` or `||` is a constant that settles the result.
bool ShortCircuits(const ast::Binary& binary) {
  if (binary.op != ast::Op::kLogicalAnd && binary.op != ast::Op::kLogicalOr) return false;
  const ast::Value* left = ast::ValueOf(binary.left);
  return left != nullptr && left->lanes != nullptr &&
         left->lanes[0].AsBool() == (binary.op == ast::Op::kLogicalOr);
}

class RowReader {
 public:
  explicit RowReader(Index& index)
      : index_(index), module_(index.module), rows_(index.rows), uses_(index.arena) {}

  void ReadModule();

 private:
  struct Use {
    uint32_t row;
    const void* declaration;
  };

  // The rows between an `Open` and its `Close` are its children. The reference lasts until the next
  // `Open`.
  Row& Open(Kind kind, Role role, Span span, const void* source = nullptr) {
    rows_.Push({.kind = kind, .role = role, .parent = open_, .span = span, .source = source});
    open_ = static_cast<uint32_t>(rows_.size() - 1);
    return rows_.back();
  }
  void Close() {
    closed_ = open_;
    rows_[closed_].end = static_cast<uint32_t>(rows_.size());
    open_ = rows_[closed_].parent;
  }
  void CloseAroundChildren();
  void Widen(Span span);
  Span FindAfterSibling(std::string_view token, Span fallback) const;
  void SetOperator(std::string_view text) {
    rows_[open_].name = text;
    rows_[open_].has_operator = true;
  }

  void Read(Role role, const ast::Declaration& declaration, const void* source);
  void ReadParts(const ast::Variable& variable);
  void ReadParts(const ast::Function& function);
  void ReadParts(const ast::StructDeclaration& structure);

  void Read(Role role, ast::Attributes attributes);
  void ReadContextName(std::string_view name);

  void Read(Role role, const ast::Statement* statement);
  void ReadIntact(Role role, const ast::Statement& statement);
  void OpenBlock(Role role, const ast::Block& block);
  void ReadAssignment(Role role, const ast::Assign& assignment);
  void ReadSwitch(Role role, const ast::Switch& statement);
  void ReadLoop(Role role, const ast::Loop& loop);
  void ReadContinuing(const ast::Loop& loop);

  void Read(Role role, const ast::Expression* expression);
  void ReadParts(const ast::Identifier& identifier);
  void ReadParts(const ast::Member& access);

  Index& index_;
  const ast::Module& module_;
  Vector<Row>& rows_;
  Vector<Use> uses_;  // A use may come before its declaration, so they are linked at the end.
  uint32_t open_ = kNoRow;
  uint32_t closed_ = kNoRow;
  bool evaluated_ = true;  // If not, the resolver's constants hold zeros in place of values.
};

void RowReader::ReadModule() {
  const List<SourceMap::File> files = module_.sources.files();
  Open(Kind::kModule, Role::kNone, files.empty() ? kNowhere : Span{0, files[0].end()}, &module_);
  for (const ast::Directive& directive : module_.directives) {
    constexpr std::string_view kKeywords[] = {"enable", "requires", "diagnostic"};
    Open(Kind::kDirective, Role::kDirective, directive.span).name =
        ast::NameOf(kKeywords, directive.kind);
    Close();
  }
  for (const ast::Declaration* declaration : module_.declarations) {
    if (declaration->broken) Open(Kind::kError, Role::kDeclaration, declaration->whole);
    Read(declaration->broken ? Role::kPart : Role::kDeclaration, *declaration, declaration);
    if (declaration->broken) Close();
  }
  Close();
  for (const Use& use : uses_) {
    const uint32_t* declaration = index_.declarations.Find(use.declaration);
    if (declaration != nullptr) rows_[use.row].declaration = *declaration;
  }
}

// The compiler spans a statement that has a body by its keyword alone.
void RowReader::CloseAroundChildren() {
  for (uint32_t child = open_ + 1; child < rows_.size(); child = rows_[child].end) {
    Widen(rows_[child].span);
  }
  Close();
}

// After a rewrite, the parts of a node may come from other files.
void RowReader::Widen(Span span) {
  Span& own = rows_[open_].span;
  if (module_.sources.Find(span.begin) != module_.sources.Find(own.begin)) return;
  own = {std::min(own.begin, span.begin), std::max(own.end, span.end)};
}

// Looks in the open node, after the last child that it has so far.
Span RowReader::FindAfterSibling(std::string_view token, Span fallback) const {
  Span within = rows_[open_].span;
  if (closed_ != kNoRow && rows_[closed_].parent == open_) within.begin = rows_[closed_].span.end;
  return FindToken(module_.sources, within, token).value_or(fallback);
}

void RowReader::Read(Role role, const ast::Declaration& declaration, const void* source) {
  Row& row = Open(KindOf(declaration.kind), role, declaration.whole, source);
  row.name = declaration.name;
  if (!row.name.empty()) row.name_span = declaration.span;
  index_.declarations[&declaration] = open_;
  Read(Role::kAttribute, declaration.attributes);
  switch (declaration.kind) {
    case ast::DeclarationKind::kFunction: ReadParts(declaration.As<ast::Function>()); break;
    case ast::DeclarationKind::kStruct: ReadParts(declaration.As<ast::StructDeclaration>()); break;
    case ast::DeclarationKind::kAlias:
      rows_[open_].type = KnownType(declaration.As<ast::Alias>().type);
      Read(Role::kType, declaration.As<ast::Alias>().written_type);
      break;
    case ast::DeclarationKind::kConstAssert:
      Read(Role::kCondition, declaration.As<ast::ModuleAssert>().condition);
      break;
    default: ReadParts(declaration.As<ast::Variable>()); break;
  }
  Close();
}

void RowReader::ReadParts(const ast::Variable& variable) {
  Row& row = rows_[open_];
  row.type = KnownType(variable.type);
  row.space = variable.space;
  row.access = variable.access;
  if (row.kind == Kind::kConst && row.type != nullptr && variable.initializer != nullptr) {
    row.value = ast::ValueOf(variable.initializer);
  }
  Read(Role::kTemplateArgument, variable.written_space);
  Read(Role::kTemplateArgument, variable.written_access);
  Read(Role::kType, variable.written_type);
  Read(Role::kInitializer, variable.initializer);
}

void RowReader::ReadParts(const ast::Function& function) {
  rows_[open_].type = KnownType(function.return_type);
  for (const ast::Variable* parameter : function.parameters) {
    Read(Role::kParameter, *parameter, parameter);
  }
  Read(Role::kReturnAttribute, function.return_attributes);
  Read(Role::kType, function.written_return_type);
  Read(Role::kBody, function.body);
}

void RowReader::ReadParts(const ast::StructDeclaration& structure) {
  const ast::Type* type = rows_[open_].type = KnownType(structure.type);
  for (size_t i = 0; i < structure.members.size(); ++i) {
    const ast::MemberDeclaration& member = structure.members[i];
    Row& row = Open(Kind::kMember, Role::kMember, member.whole, &member);
    row.name = member.name;
    row.name_span = member.span;
    if (type != nullptr) row.type = KnownType(type->AsStruct().members[i].type);
    index_.declarations[&member] = open_;
    Read(Role::kAttribute, member.attributes);
    Read(Role::kType, member.written_type);
    Close();
  }
}

void RowReader::Read(Role role, ast::Attributes attributes) {
  for (const ast::Attribute& attribute : attributes) {
    Row& row = Open(Kind::kAttribute, role, attribute.span, &attribute);
    row.name = ast::NameOf(ast::kAttributeNames, attribute.kind);
    row.name_span = FindAfterSibling(row.name, attribute.span);
    for (const ast::Expression* argument : attribute.arguments) Read(Role::kArgument, argument);
    ReadContextName(ast::NameOf(ast::kBuiltinValueNames, attribute.builtin));
    ReadContextName(ast::NameOf(ast::kDepthModeNames, attribute.depth_mode));
    ReadContextName(ast::NameOf(ast::kInterpolationNames, attribute.interpolation));
    ReadContextName(ast::NameOf(ast::kSamplingNames, attribute.sampling));
    if (const ast::DiagnosticControl* control = attribute.control) {
      ReadContextName(ast::NameOf(ast::kSeverityControlNames, control->severity));
      ReadContextName(control->rule_prefix);
      ReadContextName(control->rule_name);
    }
    Close();
  }
}

void RowReader::ReadContextName(std::string_view name) {
  if (name.empty()) return;
  Row& row = Open(Kind::kContextName, Role::kArgument, kNowhere);
  const uint32_t attribute = row.parent;
  // The names of one attribute have no children, so the row before is the name before.
  const Span before = rows_[open_ - 1].name_span;
  row.name = name;
  row.name_span = row.span =
      FindToken(module_.sources, {before.end, rows_[attribute].span.end}, name).value_or(before);
  Close();
}

void RowReader::Read(Role role, const ast::Statement* statement) {
  if (statement == nullptr) return;
  if (!statement->broken) return ReadIntact(role, *statement);
  Open(Kind::kError, role, statement->span);
  const auto* assignment = statement->If<ast::Assign>();
  // This is how the parser keeps an expression that stands alone.
  if (assignment != nullptr && assignment->target == nullptr) {
    Read(Role::kPart, assignment->value);
  } else {
    ReadIntact(Role::kPart, *statement);
  }
  CloseAroundChildren();
}

void RowReader::ReadIntact(Role role, const ast::Statement& statement) {
  const auto read_simple = [&](Kind kind, Role part_role, const ast::Expression* part) {
    Open(kind, role, statement.span, &statement);
    Read(part_role, part);
    Close();
  };
  switch (statement.kind) {
    case ast::StatementKind::kBlock: OpenBlock(role, statement.As<ast::Block>()); return Close();
    case ast::StatementKind::kDeclare:
      return Read(role, *statement.As<ast::Declare>().variable, &statement);
    case ast::StatementKind::kAssign: return ReadAssignment(role, statement.As<ast::Assign>());
    case ast::StatementKind::kEvaluate:
      return read_simple(Kind::kCallStatement, Role::kValue, statement.As<ast::Evaluate>().call);
    case ast::StatementKind::kIf: {
      const auto& branch = statement.As<ast::IfElse>();
      Open(Kind::kIf, role, branch.span, &statement);
      Read(Role::kAttribute, branch.attributes);
      Read(Role::kCondition, branch.condition);
      Read(Role::kBody, branch.body);
      Read(Role::kElse, branch.otherwise);
      return CloseAroundChildren();
    }
    case ast::StatementKind::kSwitch: return ReadSwitch(role, statement.As<ast::Switch>());
    case ast::StatementKind::kLoop: return ReadLoop(role, statement.As<ast::Loop>());
    case ast::StatementKind::kBreak: return read_simple(Kind::kBreak, Role::kNone, nullptr);
    case ast::StatementKind::kContinue: return read_simple(Kind::kContinue, Role::kNone, nullptr);
    case ast::StatementKind::kDiscard: return read_simple(Kind::kDiscard, Role::kNone, nullptr);
    case ast::StatementKind::kReturn:
      return read_simple(Kind::kReturn, Role::kValue, statement.As<ast::Return>().value);
    case ast::StatementKind::kConstAssert:
      return read_simple(Kind::kConstAssert, Role::kCondition,
                         statement.As<ast::ConstAssert>().condition);
    case ast::StatementKind::kOutput: return;
  }
}

void RowReader::OpenBlock(Role role, const ast::Block& block) {
  Open(Kind::kCompound, role, block.span, &block);
  if (!block.attributes.empty()) Widen(block.attributes[0].span);
  Read(Role::kAttribute, block.attributes);
  for (const ast::Statement* statement : block.statements) Read(Role::kStatement, statement);
}

void RowReader::ReadAssignment(Role role, const ast::Assign& assignment) {
  const std::string_view op = builtin::NameOf(assignment.op);
  const Kind kind = assignment.value != nullptr      ? Kind::kAssignment
                    : assignment.op == ast::Op::kAdd ? Kind::kIncrement
                                                     : Kind::kDecrement;
  Open(kind, role, assignment.span, &assignment);
  SetOperator(index_.arena.Concatenate({op, kind == Kind::kAssignment ? "=" : op}));
  Read(Role::kTarget, assignment.target);
  Read(Role::kValue, assignment.value);
  Close();
}

void RowReader::ReadSwitch(Role role, const ast::Switch& statement) {
  Open(Kind::kSwitch, role, statement.span, &statement);
  Widen(statement.body_span);
  Read(Role::kAttribute, statement.attributes);
  Read(Role::kCondition, statement.selector);
  Read(Role::kBodyAttribute, statement.body_attributes);
  for (const ast::Clause& clause : statement.clauses) {
    Open(Kind::kClause, Role::kClause, clause.span);
    for (const ast::Expression* selector : clause.selectors) {
      Read(Role::kSelector, selector);
      if (selector != nullptr) continue;
      Open(Kind::kDefault, Role::kSelector, FindAfterSibling("default", clause.span));
      Close();
    }
    Read(Role::kBody, clause.body);
    CloseAroundChildren();
  }
  CloseAroundChildren();
}

void RowReader::ReadLoop(Role role, const ast::Loop& loop) {
  const Kind kind = loop.form == ast::LoopForm::kFor     ? Kind::kFor
                    : loop.form == ast::LoopForm::kWhile ? Kind::kWhile
                                                         : Kind::kLoop;
  Open(kind, role, loop.span, &loop);
  Read(Role::kAttribute, loop.attributes);
  Read(Role::kInitializer, loop.initializer);
  Read(Role::kCondition, loop.condition);
  if (kind == Kind::kFor && loop.continuing != nullptr) {
    for (const ast::Statement* update : loop.continuing->statements) Read(Role::kUpdate, update);
  }
  OpenBlock(Role::kBody, *loop.body);
  if (kind == Kind::kLoop && loop.continuing != nullptr) ReadContinuing(loop);
  Close();
  CloseAroundChildren();
}

void RowReader::ReadContinuing(const ast::Loop& loop) {
  Open(Kind::kContinuing, Role::kStatement, FindAfterSibling("continuing", loop.continuing->span));
  OpenBlock(Role::kBody, *loop.continuing);
  if (const ast::Expression* condition = loop.break_if) {
    Open(Kind::kBreakIf, Role::kStatement, FindAfterSibling("break", condition->span));
    Read(Role::kCondition, condition);
    Widen(condition->span);
    const uint32_t block_end = loop.continuing->span.end;
    while (const auto close = FindToken(module_.sources, {rows_[open_].span.end, block_end}, ")")) {
      rows_[open_].span.end = close->end;
    }
    Close();
  }
  Close();
  CloseAroundChildren();
}

void RowReader::Read(Role role, const ast::Expression* expression) {
  if (expression == nullptr) return;
  const ast::Expression& written = *ast::AsWritten(expression);
  const auto* identifier = written.If<ast::Identifier>();
  if (identifier != nullptr && identifier->symbol == ast::Symbol::kNone) return;  // It is missing.

  // A folded constant has the type and the value that its context converted it to.
  const ast::Expression* converted = expression;
  while (converted->implicit) converted = converted->As<ast::Unary>().operand;
  Row& row = Open(Kind::kLiteral, role, written.span, &written);
  row.type = KnownType(converted->type);
  if (row.type != nullptr && evaluated_) row.value = ast::ValueOf(converted);
  row.space = written.space;
  row.access = written.access;
  row.is_reference = expression == &written && written.IsPlace();

  switch (written.kind) {
    case ast::ExpressionKind::kIdentifier:
    case ast::ExpressionKind::kTemplated: ReadParts(written.As<ast::Identifier>()); break;
    case ast::ExpressionKind::kUnary:
      row.kind = Kind::kUnary;
      SetOperator(written.op == ast::Op::kAddressOf     ? "&"
                  : written.op == ast::Op::kIndirection ? "*"
                                                        : builtin::NameOf(written.op));
      Read(Role::kOperand, written.As<ast::Unary>().operand);
      break;
    case ast::ExpressionKind::kBinary: {
      const auto& binary = written.As<ast::Binary>();
      row.kind = Kind::kBinary;
      SetOperator(builtin::NameOf(binary.op));
      Read(Role::kLeft, binary.left);
      const bool outer = std::exchange(evaluated_, evaluated_ && !ShortCircuits(binary));
      Read(Role::kRight, binary.right);
      evaluated_ = outer;
      break;
    }
    case ast::ExpressionKind::kIndex:
      row.kind = Kind::kIndex;
      Read(Role::kObject, written.As<ast::Index>().object);
      Read(Role::kIndex, written.As<ast::Index>().index);
      break;
    case ast::ExpressionKind::kMember: ReadParts(written.As<ast::Member>()); break;
    case ast::ExpressionKind::kCall:
      row.kind = Kind::kCall;
      Read(Role::kCallee, written.As<ast::Call>().callee);
      for (const ast::Expression* argument : written.As<ast::Call>().arguments) {
        Read(Role::kArgument, argument);
      }
      break;
    default: break;
  }
  Close();
}

void RowReader::ReadParts(const ast::Identifier& identifier) {
  Row& row = rows_[open_];
  row.kind = Kind::kIdentifier;
  row.name = module_.symbols->TextOf(identifier.symbol);
  row.name_span = row.span;
  if (identifier.declaration != nullptr) uses_.Push({open_, identifier.declaration});
  if (const auto* templated = identifier.If<ast::Templated>()) {
    row.name_span = FindAfterSibling(row.name, row.span);
    for (const ast::Expression* argument : templated->arguments) {
      Read(Role::kTemplateArgument, argument);
    }
  }
}

void RowReader::ReadParts(const ast::Member& access) {
  Row& row = rows_[open_];
  row.kind = access.op == ast::Op::kSwizzle ? Kind::kSwizzle : Kind::kMemberAccess;
  row.name = module_.symbols->TextOf(access.symbol);
  const uint32_t length = std::min<uint32_t>(row.name.size(), row.span.end - row.span.begin);
  row.name_span = {row.span.end - length, row.span.end};
  if (row.kind == Kind::kMemberAccess && KnownType(access.type) != nullptr) {
    const ast::StructDeclaration* structure = access.object->type->AsStruct().declaration;
    if (structure != nullptr) uses_.Push({open_, &structure->members[access.index]});
  }
  Read(Role::kObject, access.object);
}

}  // namespace

void ReadRows(Index& index) { RowReader(index).ReadModule(); }

}  // namespace umber::syntax
