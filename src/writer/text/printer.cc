// SPDX-License-Identifier: Apache-2.0
//
// The printer's declarations, names and lines.

#include "src/writer/text/printer.h"

#include <algorithm>

#include "src/base/utf8.h"
#include "src/writer/text/wrapping.h"

namespace umber::writer::text {
namespace {

// Deeper code is indented no further, or output would grow as the square of the nesting.
constexpr uint32_t kDeepestIndent = 32;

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
      out_(job.arena, 2048),
      names_(job.arena, job.options.rename_all),
      dialect_(dialect),
      finished_(job.arena, 2048 + size_t{64} * job.lowered.variable_count),
      variable_names_(job.arena.NewArray<std::string_view>(job.lowered.variable_count)),
      function_names_(job.arena.NewArray<std::string_view>(job.lowered.function_count)),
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
  return function_names_[lowered_.entry_point().id] = name;
}

std::string_view Printer::NameOf(const ast::Function& function) {
  std::string_view& name = function_names_[function.id];
  if (name.empty()) name = names_.New(function);
  return name;
}

List<std::string_view> Printer::NamesOf(const ast::Struct& type) {
  if (const List<std::string_view>* known = struct_names_.Find(&type)) return *known;
  const std::span names = job_.arena.NewArray<std::string_view>(1 + type.members.size());
  names[0] = names_.NewType(type);
  for (uint32_t i = 0; i < type.members.size(); ++i) {
    names[1 + i] = names_.Member(type.members[i].name, i);
  }
  struct_names_[&type] = names;
  DeclareStruct(names[0], [&] { PrintMembers(type); });
  return names;
}

void Printer::PrintMembers(const ast::Struct& type) {
  const List<std::string_view> names = NamesOf(type);
  for (size_t i = 0; i < type.members.size(); ++i) {
    NewLine();
    PrintDeclarator(*type.members[i].type, names[1 + i]);
    out_ << ';';
  }
}

void Printer::PrintDeclarator(const ast::Type& type, std::string_view name) {
  PrintType(type);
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

// Moves what was printed from `start` on to the finished text. A blank line goes between two
// declarations, unless both are one line long.
void Printer::FinishTopLevel(size_t start) {
  const std::string_view text = out_.view().substr(start);
  if (text.empty()) return;
  const bool one_line = text.find('\n') == std::string_view::npos;
  if (finished_.size() != 0 && !(one_line && last_was_one_line_)) finished_ << '\n';
  last_was_one_line_ = one_line;
  AppendWrapped(text, finished_);
  finished_ << '\n';
  out_.Truncate(start);
}

void Printer::Refuse(std::string_view language, std::string_view what) {
  job_.diagnostics.Error(span_, "unsupported", "{} has no {}", language, what);
  job_.arena.Abandon(Failure::kReported);
}

void Printer::Finish() {
  job_.output.text.reserve(out_.size() + finished_.size());
  job_.output.text.append(out_.view()).append(finished_.view());
}

Buffer& Printer::NewLine() {
  const size_t spaces = size_t{2} * std::min(indent_, kDeepestIndent);
  char* line = out_.Extend(1 + spaces);
  line[0] = '\n';
  std::fill_n(line + 1, spaces, ' ');
  return out_;
}

// Starts the line of a statement. One that stands for nothing in the source has an empty span.
void Printer::StartLine(Span span) {
  if (span.begin != span.end) {
    span_ = span;
    if (lines_ != nullptr) PrintLineDirective(lines_->Find(span.begin));
  }
  NewLine();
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
  ++indent_;
}

void Printer::CloseBrace() {
  --indent_;
  NewLine() << '}';
}

}  // namespace umber::writer::text
