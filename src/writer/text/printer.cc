// SPDX-License-Identifier: Apache-2.0
//
// The printer's declarations, names and lines.

#include "src/writer/text/printer.h"

#include <algorithm>
#include <array>

#include "src/base/inlining.h"
#include "src/base/limits.h"
#include "src/base/utf8.h"

namespace umber::writer::text {
namespace {

// Deeper code is indented no further, or output would grow as the square of the nesting.
constexpr uint32_t kDeepestIndent = 32;

constexpr auto kIndentedLine = [] {
  std::array<char, 1 + 2 * kDeepestIndent> line = {};
  line.fill(' ');
  line[0] = '\n';
  return line;
}();

// A guess at the size of the code, from the source of the functions that are printed.
size_t ExpectedBytes(const transform::Lowered& lowered) {
  size_t source = 0;
  for (const ast::Function* function : lowered.functions) {
    if (!function->generated) source += function->body->span.end - function->body->span.begin;
  }
  return 2048 + source + size_t{32} * lowered.variable_count;
}

bool IsCIdentifier(std::string_view name) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  return !is_digit(name[0]) && std::all_of(name.begin(), name.end(), [&](char c) {
    return c == '_' || is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  });
}

// Whether even a compiler that looks into no loop or switch can see that `statement` returns.
bool PlainlyReturns(const ast::Statement* statement) {
  while (statement != nullptr) {
    if (const auto* block = statement->If<ast::Block>()) {
      statement = block->statements.empty() ? nullptr : block->statements.back();
    } else if (const auto* branch = statement->If<ast::IfElse>()) {
      if (!PlainlyReturns(branch->body)) return false;
      statement = branch->otherwise;
    } else {
      return statement->kind == ast::StatementKind::kReturn;
    }
  }
  return false;
}

// Replaces what would need an escape, since FXC knows none, and `?`, which could start a trigraph.
void PrintFileName(std::string_view name, Buffer& out) {
  out << '"';
  while (!name.empty()) {
    const auto [c, size, valid] = DecodeUtf8(name);
    const bool unsafe = !valid || IsControlCharacter(c) || c == '"' || c == '?';
    out << (c == '\\' ? "/" : unsafe ? "_" : name.substr(0, size));
    name.remove_prefix(size);
  }
  out << '"';
}

}  // namespace

Printer::Printer(const Job& job, const Dialect& dialect)
    : job_(job),
      lowered_(job.lowered),
      out_(job.arena, ExpectedBytes(lowered_)),
      names_(job.arena, lowered_.source.symbols->size(), job.options.rename_all),
      dialect_(dialect),
      long_line_(job.arena, 4 * kWidestLine),
      finished_(job.arena, 16 + lowered_.functions.size() + lowered_.variables.size()),
      variables_(job.arena.NewArray<VariableText>(lowered_.variable_count)),
      function_names_(job.arena.NewArray<Snippet>(lowered_.function_count)),
      struct_names_(job.arena),
      hidden_names_(job.arena) {
  if (job.options.debug_info) {
    lines_ = job.arena.New<LineTable>(job.arena, lowered_.source.sources, job.options.file_name);
  }
}

std::string_view Printer::NameEntryPoint(bool (*is_reserved)(std::string_view name)) {
  const auto is_free = [&](std::string_view name) {
    return !is_reserved(name) && !name.starts_with("umber");
  };
  std::string_view name = job_.options.entry_point_name;
  if (!name.empty()) {
    if (!IsCIdentifier(name) || name.starts_with("__") || !is_free(name)) {
      job_.diagnostics.Error(kNowhere, "invalid-option",
                             "the target does not allow '{}' as the name of an entry point", name);
    }
  } else if (job_.options.rename_all) {
    name = "entry_point";
  } else {
    name = lowered_.source_entry_point->name;
    if (!IsPlainName(name) || !is_free(name)) name = names_.New(*lowered_.source_entry_point);
  }
  names_.Reserve(name);
  job_.output.entry_point = name;
  return function_names_[lowered_.entry_point().id] = Snippet::Copy(job_.arena, name);
}

UMBER_FLATTEN UMBER_NOINLINE Snippet Printer::NewName(const ast::Variable& variable) {
  const Snippet name = names_.New(variable);
  VariableText& text = variables_[variable.id];
  text.name = name;
  if (!variable.module_scope && variable.type->HasLanes()) text.use = name;
  return name;
}

void Printer::ForgetModuleUses() {
  for (const ast::Variable* variable : lowered_.variables) variables_[variable->id].use = {};
  for (const ast::Variable* constant : lowered_.constants) variables_[constant->id].use = {};
}

UMBER_NOINLINE Printer::StructNames& Printer::NameMembers(const ast::Struct& type) {
  auto* members = job_.arena.Uninitialized<Snippet>(type.members.size());
  for (uint32_t i = 0; i < type.members.size(); ++i)
    members[i] = names_.Member(type.members[i].name, i);
  return *(struct_names_[&type] = job_.arena.New<StructNames>(Snippet(), members));
}

UMBER_NOINLINE void Printer::Declare(const ast::Struct& type, StructNames& names) {
  names.name = names_.NewType(type);
  DeclareStruct(names.name, [&] { PrintMembers(type); });
}

void Printer::PrintMembers(const ast::Struct& type) {
  const Snippet* name = MemberNamesOf(type);
  for (const ast::StructMember& member : type.members) {
    NewLine();
    PrintDeclarator(*member.type, *name++);
    out_ << ';';
  }
}

void Printer::PrintType(const ast::Type& type) {
  IsEverywhere(type) ? PrintShapedType(type) : PrintOtherType(type);
}

void Printer::PrintDeclarator(const ast::Type& type, Snippet name) {
  if (type.IsAggregate()) return PrintAggregateDeclarator(type, name);
  PrintType(type);
  out_ << ' ' << name;
}

void Printer::PrintAggregateDeclarator(const ast::Type& type, std::string_view name) {
  PrintOtherType(type);
  out_ << ' ' << name;
}

void Printer::PrintFunction(const ast::Function& function) {
  NameOf(function);
  span_ = function.span;
  TopLevel([&] {
    const size_t scope = names_.EnterScope();
    PrintSignature(function);
    OpenBrace();
    PrintPrologue(function);
    PrintStatements(function.body->statements);
    PrintEpilogue(function);
    if (!function.return_type->Is(ast::TypeKind::kVoid) && !PlainlyReturns(function.body)) {
      NewLine() << "return ";
      PrintValue(*ast::ZeroValue(job_.arena, function.return_type), Precedence::kAny);
      out_ << ";  // Not reached.";
    }
    CloseBrace();
    names_.LeaveScope(scope);
  });
}

// Takes what was printed from `start` on out of `out_`. A blank line goes between two declarations,
// unless both are one line long.
void Printer::FinishTopLevel(size_t start) {
  if (out_.size() == start) return;
  const bool one_line =
      line_.start == start && out_.view().find('\n', start) == std::string_view::npos;
  const bool follows_blank_line = !finished_.empty() && !(one_line && last_was_one_line_);
  last_was_one_line_ = one_line;
  EndLine();
  out_ << '\n';
  finished_bytes_ += out_.size() - start + (follows_blank_line ? 1 : 0);
  if (finished_bytes_ > limits::kOutputBytes) job_.arena.Abandon(Failure::kOutputSize);
  if (start == 0) return finished_.Push({out_.Take(), follows_blank_line});
  // It lies within another declaration, which goes on from there.
  finished_.Push({Snippet::Copy(job_.arena, out_.view().substr(start)), follows_blank_line});
  out_.Truncate(start);
}

void Printer::Refuse(std::string_view language, std::string_view what) {
  job_.diagnostics.Error(span_, "unsupported", "{} has no {}", language, what);
  job_.arena.Abandon(Failure::kReported);
}

void Printer::Finish() {
  auto& text = job_.output.text;
  text.reserve(out_.size() + finished_bytes_);
  text += out_.view();
  for (const Finished& declaration : finished_) {
    if (declaration.follows_blank_line) text += '\n';
    text += declaration.text;
  }
}

Buffer& Printer::NewLine() {
  EndLine();
  line_.start = out_.size() + 1;
  return out_ << Snippet{{kIndentedLine.data(), 1 + line_.indent}};
}

UMBER_NOINLINE void Printer::WrapLine() {
  long_line_.Truncate(0);
  long_line_ << out_.view().substr(line_.start);
  out_.Truncate(line_.start);
  AppendWrapped(long_line_.view(), out_);
}

void Printer::PrintLineDirective(LineTable::Position position) {
  out_ << "\n#line " << position.line;
  const std::string_view name = lines_->NameOf(position.file);
  if (dialect_.numbers_files) {
    if (lines_->file_count() > 1) out_ << ' ' << position.file;
  } else if (!name.empty() || lines_->file_count() > 1) {
    // Even an empty name must be given, or the last file's would stay in force.
    out_ << ' ';
    PrintFileName(name, out_);
  }
}

void Printer::OpenBrace() {
  out_ << " {";
  line_.indent = 2 * std::min(++line_.depth, kDeepestIndent);
}

void Printer::CloseBrace() {
  line_.indent = 2 * std::min(--line_.depth, kDeepestIndent);
  NewLine() << '}';
}

}  // namespace umber::writer::text
