// SPDX-License-Identifier: Apache-2.0

#include "src/syntax/plan.h"

#include <algorithm>
#include <optional>
#include <string_view>

#include "src/ast/declaration.h"
#include "src/ast/statement.h"
#include "src/base/diagnostics.h"
#include "src/base/formatter.h"
#include "src/reader/text.h"

namespace umber::syntax {
namespace {

bool EndsItsLoop(Node node) {
  return node.kind() == Kind::kContinuing || node.kind() == Kind::kBreakIf;
}

// What could take the node's place.
Sort SortOf(Node node) {
  if (node.is_expression()) return Sort::kExpression;
  if (node.is_statement()) return IsMovableStatement(node) ? Sort::kStatements : Sort::kNone;
  if (node.role() == Role::kDeclaration) return Sort::kDeclarations;
  if (node.role() == Role::kParameter) return Sort::kParameters;
  if (node.role() == Role::kMember) return Sort::kMembers;
  return node.kind() == Kind::kAttribute ? Sort::kAttributes : Sort::kNone;
}

Sort SortInside(Node parent) {
  switch (parent.kind()) {
    case Kind::kModule: return Sort::kDeclarations;
    case Kind::kFunction: return Sort::kParameters;
    case Kind::kStruct: return Sort::kMembers;
    case Kind::kCompound: return Sort::kStatements;
    default: return Sort::kNone;
  }
}

// Null if the grammar gives it no attributes.
const ast::Attributes* AttributeListOf(Node node) {
  const Row& row = Index::RowOf(node);
  if (row.role == Role::kType && node.parent().kind() == Kind::kFunction) {
    return &Index::RowOf(node.parent()).As<ast::Function>().return_attributes;
  }
  switch (row.kind) {
    case Kind::kVar:
    case Kind::kOverride:
    case Kind::kFunction:
    case Kind::kParameter:
      return node.is_statement() ? nullptr : &row.As<ast::Declaration>().attributes;
    case Kind::kMember: return &row.As<ast::MemberDeclaration>().attributes;
    case Kind::kCompound: return &row.As<ast::Block>().attributes;
    case Kind::kIf: return &row.As<ast::IfElse>().attributes;
    case Kind::kSwitch: return &row.As<ast::Switch>().attributes;
    case Kind::kLoop:
    case Kind::kFor:
    case Kind::kWhile: return &row.As<ast::Loop>().attributes;
    default: return nullptr;
  }
}

// `Sort::kNone` if the edit does not fit its target.
Sort SortOf(const Edit& edit) {
  const Node target = edit.target;
  switch (edit.action) {
    case Action::kReplace: return SortOf(target);
    case Action::kRemove: return target.is_expression() ? Sort::kNone : SortOf(target);
    case Action::kInsertBefore:
    case Action::kInsertAfter: {
      if (edit.action == Action::kInsertBefore && EndsItsLoop(target)) return Sort::kStatements;
      const bool is_in_header =
          target.role() == Role::kInitializer || target.role() == Role::kUpdate;
      return target.is_expression() || is_in_header || IsBody(target) ? Sort::kNone
                                                                      : SortOf(target);
    }
    case Action::kPrepend:
    case Action::kAppend: return SortInside(target);
    case Action::kAddAttributes: break;
  }
  return AttributeListOf(target) != nullptr ? Sort::kAttributes : Sort::kNone;
}

const char* WhyUnfit(Action action) {
  switch (action) {
    case Action::kReplace: return "this cannot be replaced; replace its parts, or what holds it";
    case Action::kRemove: return "this cannot be removed; replace what holds it";
    case Action::kInsertBefore: return "nothing can be inserted before this";
    case Action::kInsertAfter: return "nothing can be inserted after this";
    case Action::kPrepend:
    case Action::kAppend:
      return "only a compound statement, a function, a structure or the module can be added to";
    case Action::kAddAttributes: break;
  }
  return "this cannot have attributes";
}

void Link(Steps& steps, Step& step) {
  (steps.last != nullptr ? steps.last->next : steps.first) = &step;
  steps.last = &step;
}

}  // namespace

bool IsMovableStatement(Node node) {
  const Node parent = node.parent();
  if (parent.kind() == Kind::kLoop || parent.kind() == Kind::kContinuing) {
    const bool is_continuing = parent.kind() == Kind::kContinuing;
    const auto& loop =
        Index::RowOf(is_continuing ? parent.parent().parent() : parent).As<ast::Loop>();
    if (is_continuing ? loop.break_if != nullptr : loop.continuing != nullptr) return false;
  }
  return node.is_statement() && !EndsItsLoop(node);
}

Plan::Plan(const Index& index, List<Edit> edits, ast::Builder& builder)
    : index_(index), builder_(builder), sites_(builder.arena()), steps_with_code_(builder.arena()) {
  for (size_t i = 0; i < edits.size(); ++i) Add(edits[i], i + 1);
}

void Plan::Add(const Edit& edit, size_t number) {
  Arena& arena = builder_.arena();
  Diagnostics& diagnostics = builder_.diagnostics();
  // A node of another tree is only compared, as that tree may be gone.
  const auto is_foreign = [&](Node node) { return Index::Of(node) != &index_; };
  if (is_foreign(edit.target) || std::ranges::any_of(edit.nodes, is_foreign)) {
    diagnostics.Error(is_foreign(edit.target) ? kNowhere : SpanOf(edit.target), "invalid-edit",
                      "edit {} of the rewrite has a node that is null, or of another tree", number);
    return;
  }
  const Span place = edit.target.parent() ? SpanOf(edit.target) : kNowhere;
  Step& step = *arena.New<Step>(&edit, SortOf(edit));
  if (step.sort == Sort::kNone) {
    diagnostics.Error(place, "invalid-edit", "{}", WhyUnfit(edit.action));
    return;
  }
  if (edit.action != Action::kRemove) {
    const std::string_view name =
        Format(arena, "<edit {}>", builder_.module().sources.files().size());
    const std::optional<SourceMap::File> file =
        reader::LoadFile({name, edit.code}, place, builder_.module().sources, arena, diagnostics);
    if (!file) arena.Abandon(Failure::kReported);
    step.file = *file;
    step.names_target = FindToken(builder_.module().sources, step.span(), "$0").has_value();
    steps_with_code_.Push(&step);
  }
  File(step);
}

void Plan::File(Step& step) {
  const Node target = step.edit->target;
  const auto site_at = [&](const void* source) -> Site& {
    Site*& site = sites_[source];
    if (site == nullptr) site = builder_.arena().New<Site>();
    return *site;
  };
  if (step.edit->action == Action::kAddAttributes) {
    return Link(site_at(AttributeListOf(target)).at_end, step);
  }
  if (EndsItsLoop(target)) return Link(site_at(Index::RowOf(target.parent()).source).at_end, step);

  Site& site = site_at(Index::RowOf(target).source);
  switch (step.edit->action) {
    case Action::kInsertBefore: return Link(site.before, step);
    case Action::kInsertAfter: return Link(site.after, step);
    case Action::kPrepend: return Link(site.at_start, step);
    case Action::kAppend: return Link(site.at_end, step);
    default: break;
  }
  const auto removes = [](const Step& each) { return each.edit->action == Action::kRemove; };
  if (site.replacement != nullptr && !(removes(step) && removes(*site.replacement))) {
    Report report = builder_.diagnostics().Error(SpanOf(target), "conflicting-edits",
                                                 "two edits replace or remove this");
    for (const Step* each : {site.replacement, &step}) {
      if (!removes(*each)) report.Note(each->span(), "one puts this there");
    }
  }
  site.replacement = &step;
}

const Site& Plan::SiteOf(const void* source) const {
  static constexpr Site kEmpty = {};
  Site* const* site = sites_.Find(source);
  return site != nullptr ? **site : kEmpty;
}

const Step* Plan::StepAt(Span span) const {
  Step* const* found = std::ranges::lower_bound(steps_with_code_, span.begin, {},
                                                [](const Step* step) { return step->file.end(); });
  return found != steps_with_code_.end() && (*found)->file.begin <= span.begin ? *found : nullptr;
}

// A removal needs no report: what it removes is gone too.
void Plan::ReportUndone() const {
  for (const Step* step : steps_with_code_) {
    if (step->done || builder_.diagnostics().full()) continue;
    Report report = builder_.diagnostics().Error(step->span(), "conflicting-edits",
                                                 "this edit lies in code that another edit drops");
    for (Node node = step->edit->target; node; node = node.parent()) {
      const Step* dropper = SiteOf(Index::RowOf(node).source).replacement;
      if (dropper != nullptr && dropper->done) {
        report.Note(SpanOf(node), "this is replaced or removed");
        break;
      }
    }
  }
}

}  // namespace umber::syntax
