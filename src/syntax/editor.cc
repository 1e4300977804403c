// SPDX-License-Identifier: Apache-2.0
//
// Copies the old tree into a builder. Where it meets an edit, it parses the edit's code into the
// same builder, and the parser calls back for a copy of each placeholder's node. So every name is
// bound in the scope where it ends up, and nothing is printed.
#include "src/syntax/editor.h"

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "src/ast/builder.h"
#include "src/base/limits.h"
#include "src/copy/copier.h"
#include "src/reader/reader.h"
#include "src/syntax/captures.h"
#include "src/syntax/fragments.h"

namespace umber::syntax {
namespace {

// The builder refuses a deep tree only once it has the parts, so the way down needs a limit of its
// own. Any valid tree is well within it. An edit, or a bracket around a placeholder in its code,
// takes as much stack as several levels of a tree.
constexpr uint32_t kMostDepth = 1500;
constexpr uint32_t kDepthOfEdit = 4;
static_assert(kMostDepth > limits::kExpressionHeight + limits::kStatementDepth);

bool IsName(const ast::Expression& expression) {
  return expression.kind == ast::ExpressionKind::kIdentifier ||
         expression.kind == ast::ExpressionKind::kTemplated;
}

const ast::Declaration& DeclarationOf(Node node) {
  const Row& row = Index::RowOf(node);
  return node.is_statement() ? *row.As<ast::Declare>().variable : row.As<ast::Declaration>();
}

// Whether the step drops the place of `node`, so that the node's own edits must move with it.
bool Displaces(const Step& step, Node node) {
  const Node target = step.edit->target;
  return step.edit->action == Action::kReplace && !step.names_target && node != target &&
         Holds(target, node);
}

class Editor final : public copy::Copier {
 public:
  Editor(const Index& index, const Plan& plan, CaptureCheck& captures, ast::Builder& builder)
      : Copier(index.module, builder),
        plan_(plan),
        captures_(captures),
        diagnostics_(builder.diagnostics()) {}

  void EditModule() {
    Inside(&from_, [&] { CopyModule(); });
  }

  void CopyDeclaration(const ast::Declaration& declaration) override {
    Around(&declaration, [&] { Copier::CopyDeclaration(declaration); });
  }
  void CopyStatement(const ast::Statement& statement) override {
    Around(&statement, [&] { CopyUnedited(statement); });
  }
  void CopyContents(const ast::Block& block) override;
  const ast::Expression* CopyExpression(const ast::Expression& written) override;
  void CopyAttributes(const ast::Attributes& attributes) override {
    for (const ast::Attribute& each : attributes) Around(&each, [&] { CopyAttribute(each); });
    Make(plan_.SiteOf(&attributes).at_end);
  }
  void CopyParameters(const ast::Function& function) override {
    Inside(&function, [&] {
      for (const auto* each : function.parameters) Around(each, [&] { CopyParameter(*each); });
    });
  }
  void CopyMembers(const ast::StructDeclaration& structure) override;

 private:
  // These make the edits of one site, around `copy` of what was there.
  template <typename Function>
  void Around(const void* source, Function copy) {
    const Site& site = plan_.SiteOf(source);
    Make(site.before);
    site.replacement != nullptr ? void(Make(*site.replacement)) : copy();
    Make(site.after);
  }
  template <typename Function>
  void Inside(const void* source, Function copy) {
    const Site& site = plan_.SiteOf(source);
    Make(site.at_start);
    copy();
    Make(site.at_end);
  }

  // These leave out the edits of the node itself, but not those inside it.
  void CopyUnedited(const ast::Statement& statement);
  const ast::Expression* CopyUnedited(const ast::Expression& written);

  // Adds the step's code to the list of its sort, or returns it if it is an expression.
  const ast::Expression* Make(Step& step);
  void Make(Steps steps) {
    for (Step* step = steps.first; step != nullptr; step = step->next) Make(*step);
  }
  const ast::Expression* Read(Sort sort, const reader::Fragment& fragment);

  Node NodeFor(const Step& step, const reader::Placeholder& placeholder);
  const ast::Expression* FillExpression(const Step& step, const reader::Placeholder& placeholder);
  void FillStatement(const Step& step, const reader::Placeholder& placeholder);

  void Descend(Span span, uint32_t levels) {
    depth_ += levels;
    if (depth_ <= kMostDepth) return;
    diagnostics_.Error(span, "edit-depth", "this passes the limit of {} nested nodes and edits",
                       kMostDepth);
    arena_.Abandon(Failure::kReported);
  }
  template <typename... Pieces>
  [[noreturn]] void Refuse(Span span, std::string_view format, Pieces... pieces) {
    diagnostics_.Error(span, "invalid-edit", format, pieces...);
    arena_.Abandon(Failure::kReported);
  }

  const Plan& plan_;
  CaptureCheck& captures_;
  Diagnostics& diagnostics_;
  uint32_t depth_ = 0;
  const ast::Statement* unedited_ = nullptr;  // The block that `CopyUnedited` is about to enter.
};

// A body does not come through `CopyStatement`, so it is replaced here, inside its braces.
void Editor::CopyContents(const ast::Block& block) {
  Step* replacement = plan_.SiteOf(&block).replacement;
  if (std::exchange(unedited_, nullptr) != &block && replacement != nullptr) {
    Make(*replacement);
  } else {
    Inside(&block, [&] { Copier::CopyContents(block); });
  }
}

void Editor::CopyMembers(const ast::StructDeclaration& structure) {
  Inside(&structure, [&] {
    for (const auto& each : structure.members) Around(&each, [&] { CopyMember(each); });
  });
  if (members_.empty()) Refuse(structure.span, "the edits leave '{}' no members", structure.name);
}

const ast::Expression* Editor::CopyExpression(const ast::Expression& written) {
  Step* replacement = plan_.SiteOf(&written).replacement;
  if (replacement == nullptr) return CopyUnedited(written);
  const ast::Expression* made = Make(*replacement);

  // The resolver takes these forms for granted, as the grammar allows no others.
  const Node target = replacement->edit->target;
  const bool wants_name = target.role() == Role::kCallee || target.role() == Role::kType;
  if (wants_name && !IsName(*made)) Refuse(replacement->span(), "only a name can stand here");
  if (target.parent().kind() == Kind::kCallStatement && made->kind != ast::ExpressionKind::kCall) {
    Refuse(replacement->span(), "only a call can stand as a statement");
  }
  return made;
}

void Editor::CopyUnedited(const ast::Statement& statement) {
  Descend(statement.span, 1);
  if (statement.kind == ast::StatementKind::kBlock) unedited_ = &statement;
  Copier::CopyStatement(statement);
  --depth_;
}

const ast::Expression* Editor::CopyUnedited(const ast::Expression& written) {
  Descend(written.span, 1);
  const uint32_t errors = diagnostics_.error_count();
  const ast::Expression* copy = Copier::CopyExpression(written);
  if (IsName(written) && diagnostics_.error_count() == errors) {
    captures_.Check(copy->As<ast::Identifier>(), written.As<ast::Identifier>().declaration);
  }
  --depth_;
  return copy;
}

const ast::Expression* Editor::Make(Step& step) {
  step.done = true;
  if (step.edit->action == Action::kRemove) return nullptr;
  if (std::exchange(step.in_progress, true)) {
    diagnostics_.Error(step.span(), "conflicting-edits",
                       "this edit lies inside one of its own placeholders");
    arena_.Abandon(Failure::kReported);
  }
  const auto expression = [&](const reader::Placeholder& placeholder) {
    Descend(placeholder.span, kDepthOfEdit * placeholder.depth);
    const ast::Expression* copy = FillExpression(step, placeholder);
    depth_ -= kDepthOfEdit * placeholder.depth;
    // The copy is new, so the parser may still mark it as parenthesized.
    return const_cast<ast::Expression*>(copy);  // NOLINT(cppcoreguidelines-pro-type-const-cast)
  };
  const auto statements = [&](const reader::Placeholder& placeholder,
                              Vector<const ast::Statement*>& out) {
    Descend(placeholder.span, kDepthOfEdit * placeholder.depth);
    const size_t mark = statements_.size();
    FillStatement(step, placeholder);
    out.Append(statements_.Take(mark));
    depth_ -= kDepthOfEdit * placeholder.depth;
  };
  Descend(step.span(), kDepthOfEdit);
  const uint32_t errors = diagnostics_.error_count();
  const ast::Expression* made = Read(step.sort, {step.file, expression, statements});
  // After a syntax error, what was made may lack parts.
  if (diagnostics_.error_count() != errors) arena_.Abandon(Failure::kReported);
  depth_ -= kDepthOfEdit;
  step.in_progress = false;
  return made;
}

const ast::Expression* Editor::Read(Sort sort, const reader::Fragment& fragment) {
  switch (sort) {
    case Sort::kExpression: return reader::ReadExpression(fragment, to_);
    case Sort::kStatements: reader::ReadStatements(fragment, to_, statements_); break;
    case Sort::kDeclarations: reader::ReadDeclarations(fragment, to_); break;
    case Sort::kParameters: reader::ReadParameters(fragment, to_, parameters_); break;
    case Sort::kMembers: reader::ReadMembers(fragment, to_, members_); break;
    case Sort::kAttributes: reader::ReadAttributes(fragment, to_, attributes_); break;
    case Sort::kNone: break;
  }
  return nullptr;
}

Node Editor::NodeFor(const Step& step, const reader::Placeholder& placeholder) {
  const Edit& edit = *step.edit;
  if (placeholder.number > edit.nodes.size()) {
    Refuse(placeholder.span, "no node was passed for this; the last placeholder is '${}'",
           edit.nodes.size());
  }
  return placeholder.number == 0 ? edit.target : edit.nodes[placeholder.number - 1];
}

const ast::Expression* Editor::FillExpression(const Step& step,
                                              const reader::Placeholder& placeholder) {
  const Node node = NodeFor(step, placeholder);
  if (node.is_expression()) {
    const auto& written = Index::RowOf(node).As<ast::Expression>();
    return Displaces(step, node) ? CopyExpression(written) : CopyUnedited(written);
  }
  if (!node.is_declaration() || node.kind() == Kind::kMember) {
    Refuse(placeholder.span, "the node for this is not an expression, and declares no name");
  }
  const ast::Identifier* name = to_.NewName(placeholder.span, to_.Intern(node.name()));
  captures_.Check(*name, &DeclarationOf(node));
  return name;
}

void Editor::FillStatement(const Step& step, const reader::Placeholder& placeholder) {
  const Node node = NodeFor(step, placeholder);
  if (node.kind() == Kind::kCall) {
    const auto* call = FillExpression(step, placeholder)->If<ast::Call>();
    if (call == nullptr) Refuse(placeholder.span, "only a call can stand as a statement");
    return statements_.Push(to_.NewEvaluate(call->span, *call));
  }
  if (!IsMovableStatement(node)) {
    Refuse(placeholder.span, "the node for this is not a statement that can stand by itself");
  }
  const auto& statement = Index::RowOf(node).As<ast::Statement>();
  Displaces(step, node) ? CopyStatement(statement) : CopyUnedited(statement);
}

}  // namespace

std::optional<ast::Omissions> MakeEdits(const Index& index, List<Edit> edits, ast::Module& module,
                                        Arena& arena, Diagnostics& diagnostics) {
  ast::Builder builder(module, module.sources.next_offset(), arena, diagnostics);
  const Plan plan(index, edits, builder);
  if (diagnostics.has_errors()) return std::nullopt;
  CaptureCheck captures(index, plan, builder);
  Editor(index, plan, captures, builder).EditModule();
  builder.Finish();
  plan.ReportUndone();
  captures.CheckFreeUses();
  return diagnostics.has_errors() ? std::nullopt : std::optional(ast::Omissions{});
}

}  // namespace umber::syntax
