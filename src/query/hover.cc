// SPDX-License-Identifier: Apache-2.0
//
// What is shown beside the code: descriptions, inferred types and signatures.
#include <algorithm>
#include <utility>

#include "src/base/float_literal.h"
#include "src/base/formatter.h"
#include "src/query/queries.h"

namespace umber::query {
namespace {

constexpr size_t kMostValueBytes = 200;

// The public `syntax::TypeKind` has no 64-bit scalars, so those are told by their spelling.
void AppendValue(syntax::Value value, std::string& out) {
  if (const auto truth = value.AsBool()) {
    out += *truth ? "true" : "false";
  } else if (const auto integer = value.AsInteger()) {
    out += value.type().spelling() == "u64" ? std::to_string(static_cast<uint64_t>(*integer))
                                            : std::to_string(*integer);
  } else if (const auto number = value.AsFloat()) {
    const bool is_double =
        value.type().kind() == syntax::TypeKind::kAbstractFloat || value.type().spelling() == "f64";
    out += is_double ? FloatLiteral(*number) : FloatLiteral(static_cast<float>(*number));
  } else {
    out += '(';
    uint32_t i = 0;
    for (; i < value.type().count() && out.size() < kMostValueBytes; ++i) {
      if (i != 0) out += ", ";
      AppendValue(value[i], out);
    }
    out += i < value.type().count() ? ", ...)" : ")";
  }
}

std::string LayoutOf(Node declaration) {
  const bool is_member = declaration.kind() == Kind::kMember;
  const ast::Type* type = syntax::Index::RowOf(is_member ? declaration.parent() : declaration).type;
  if (type == nullptr || !type->Is(ast::TypeKind::kStruct) || !type->Has(ast::kHostShareable))
    return {};
  const bool is_open = type->Has(ast::kRuntimeSized);
  if (!is_member)
    return FormatString("size {}{}, alignment {}", is_open ? "at least " : "", type->size,
                        type->align);
  const List<ast::StructMember> members = type->AsStruct().members;
  const auto member = std::ranges::find(members, declaration.name(), &ast::StructMember::name);
  if (member == members.end()) return {};
  const bool is_last = member + 1 == members.end();
  if (is_last && is_open)
    return FormatString("offset {}, alignment {}", member->offset, member->align);
  const uint64_t padding =
      (is_last ? type->size : member[1].offset) - member->offset - member->type->size;
  return FormatString("offset {}, size {}, alignment {}", member->offset, member->type->size,
                      member->align) +
         (padding != 0 ? FormatString(", then {} bytes of padding", padding) : "");
}

// The `//` comments on the lines just above a declaration.
std::string CommentAbove(const Target& target) {
  std::string_view text = target.source->TextOf({0, SpanOf(target.node).begin});
  std::string comment;
  // A comment is about what starts the next line, so that of a function is not its parameter's.
  const size_t first = target.source->TokensBefore(SpanOf(target.node).begin);
  const bool starts_line = first < target.source->tokens.size() && target.source->StartsLine(first);
  if (!starts_line && ItemOf(target.node) != target.node) return comment;
  while (text.rfind('\n') != std::string_view::npos) {
    text = text.substr(0, text.rfind('\n'));
    std::string_view line = text.substr(text.rfind('\n') + 1);
    line.remove_prefix(std::min(line.size(), line.find_first_not_of(" \t")));
    if (line.starts_with('@') && line.find_first_of(";,{") == std::string_view::npos &&
        comment.empty())
      continue;
    if (!line.starts_with("//") || comment.size() > 4096) break;
    line.remove_prefix(std::min(line.size(), line.find_first_not_of("/ ")));
    comment.insert(0, std::string(line.substr(0, line.find('\r'))) + (comment.empty() ? "" : "\n"));
  }
  return comment;
}

void AddParagraph(std::string_view paragraph, std::string& text) {
  if (!paragraph.empty()) text.append(text.empty() ? "" : "\n\n").append(paragraph);
}

// `typed` is the node of the checked program at the same place, if there is one.
void DescribeDeclaration(const Target& target, Node typed, Description& description) {
  const Node declaration = typed.is_declaration() ? typed : typed.declaration();
  description.code = SymbolOf(target).detail;
  const bool is_inferred = target.node.child(Role::kInitializer) && !target.node.child(Role::kType);
  if (is_inferred && declaration.type()) description.code += ": " + declaration.type().spelling();
  if (declaration.value()) AppendValue(declaration.value(), description.code += " = ");
  if (declaration.kind() == Kind::kMember || declaration.kind() == Kind::kStruct)
    description.text = LayoutOf(declaration);
  AddParagraph(CommentAbove(target), description.text);
}

// The parts between the first `(` and its `)`, at commas that are in no other brackets.
std::vector<std::string> ParametersIn(std::string_view code, std::string_view name) {
  std::vector<std::string> parameters;
  const size_t open = code.find('(', code.find(name));
  if (open == std::string_view::npos) return parameters;
  std::string current;
  int depth = 0;
  for (const char c : code.substr(open + 1)) {
    if (depth == 0 && (c == ',' || c == ')')) {
      if (!current.empty()) parameters.push_back(std::exchange(current, {}));
      if (c == ')') break;
    } else if (c != '[' && c != ']' && (c != ' ' || !current.empty())) {
      depth += c == '(' || c == '<' ? 1 : c == ')' || c == '>' ? -1 : 0;
      current += c;
    }
  }
  return parameters;
}

// That of a function, or of a structure's constructor.
Signature SignatureOf(const Target& target) {
  Signature signature = {std::string(target.node.name()) + "(", CommentAbove(target)};
  for (const Node child : target.node.children()) {
    if (child.kind() != Kind::kParameter && child.kind() != Kind::kMember) continue;
    if (!signature.parameters.empty()) signature.code += ", ";
    signature.parameters.push_back(
        FormatString("{}: {}", child.name(), child.child(Role::kType).text()));
    signature.code += signature.parameters.back();
  }
  signature.code += ')';
  if (const Node result = target.node.child(Role::kType))
    signature.code.append(" -> ").append(result.text());
  return signature;
}

}  // namespace

std::vector<Description> DescribeAt(Question& question, uint32_t offset) {
  const Source& source = question.source;
  const Occurrence* occurrence = question.binder.OccurrenceAt(source, offset);
  const Node typed = question.files.TypedTree(source.path)
                         .NodeAt(occurrence != nullptr ? occurrence->span.begin : offset);
  Description description = {
      source.PlaceOf(occurrence != nullptr ? occurrence->span : SpanOf(typed))};
  if (occurrence != nullptr && !occurrence->targets.empty()) {
    const Target target = PreferActive(occurrence->targets, question.files.settings)[0];
    if (!target.node.is_declaration()) return {};
    DescribeDeclaration(
        target,
        typed.is_expression() || NameSpanOf(typed).begin == occurrence->span.begin ? typed : Node(),
        description);
    return {description};
  }
  if (occurrence != nullptr && !occurrence->is_member) {
    const std::string_view name = source.TextOf(occurrence->span);
    for (const std::string& overload : OverloadsOfBuiltin(name)) {
      description.code.append(description.code.empty() ? "" : "\n").append(overload);
    }
    description.text = SummaryOfBuiltin(name);
    if (!description.code.empty()) return {description};
  }
  if (!typed.is_expression() || !typed.type() || source.IsInComment(offset)) return {};
  description.code = typed.type().spelling();
  if (typed.value()) AppendValue(typed.value(), description.code += " = ");
  return {description};
}

std::vector<Description> FindInferredTypes(Question& question) {
  const Source& source = question.source;
  std::vector<Description> types;
  for (const Node item : question.files.TypedTree(source.path).root().children()) {
    if (item.file() != source.path) continue;
    const auto add = [&](Node node) {
      if (!node.is_declaration() || !node.type() || !node.child(Role::kInitializer) ||
          node.child(Role::kType))
        return;
      types.push_back({source.PlaceOf(NameSpanOf(node)), node.type().spelling()});
    };
    add(item);
    for (const Node node : item.descendants()) add(node);
  }
  return types;
}

std::vector<Signature> FindSignatures(Question& question, uint32_t offset) {
  const Source& source = question.source;
  uint32_t argument = 0;
  int depth = 0;
  // Goes back to the nearest open parenthesis that follows something with a signature.
  for (size_t i = source.TokensBefore(offset); i-- > 0 && !source.IsBoundary(i);) {
    const std::string_view text = source.TokenText(i);
    const bool is_template = source.tokens[i].kind == ast::SourceTokenKind::kTemplateBracket;
    if (text == "," && depth == 0) ++argument;
    if (text == ")" || text == "]" || (is_template && text == ">")) ++depth;
    if (text != "(" && text != "[" && !(is_template && text == "<")) continue;
    if (depth > 0) {
      --depth;
      continue;
    }
    size_t callee = i - 1;
    if (source.TokenText(callee) == ">" && source.TokenText(callee - 2) == "<") callee -= 3;
    const std::vector<std::string_view> path = source.PathEndingAt(callee);
    std::vector<Signature> signatures;
    const Targets targets = question.binder.Find(source, path, offset);
    for (const Target& target : PreferActive(targets, question.files.settings)) {
      const Kind kind = target.node.kind();
      if (kind == Kind::kFunction || kind == Kind::kStruct)
        signatures.push_back(SignatureOf(target));
    }
    if (targets.empty() && path.size() == 1) {
      for (const std::string& code : OverloadsOfBuiltin(path[0])) {
        signatures.push_back(
            {code, std::string(SummaryOfBuiltin(path[0])), ParametersIn(code, path[0])});
      }
    }
    for (Signature& signature : signatures) signature.argument = argument;
    if (text == "(" && !signatures.empty()) return signatures;
    argument = 0;
  }
  return {};
}

}  // namespace umber::query
