// SPDX-License-Identifier: Apache-2.0
//
// Directives and module-scope declarations.
#include <algorithm>
#include <iterator>

#include "src/reader/parser.h"
#include "src/reader/spirv/draft/emitter.h"
#include "src/reader/text.h"

namespace umber::reader::spirv {

using ast::AttributeKind;
using ast::DeclarationKind;

void Emitter::Emit(const Draft& draft) {
  for (size_t i = 0; i < std::size(ast::kExtensionNames); ++i) {
    const auto extension = static_cast<Extension>(i);
    if (draft.extensions.Has(extension)) builder_.AddExtension(kNowhere, extension);
  }
  // SPIR-V allows these anywhere. The resolver's remarks will show whether WGSL must be told so.
  const auto ask_about = [&](ast::TriggeringRule rule) {
    builder_.AddControl(
        {ast::SeverityControl::kInfo, rule, "", NameOf(ast::kTriggeringRuleNames, rule), kNowhere});
  };
  if (draft.takes_derivatives) ask_about(ast::TriggeringRule::kDerivativeUniformity);
  if (draft.extensions.Has(Extension::kSubgroups)) {
    ask_about(ast::TriggeringRule::kSubgroupUniformity);
  }
  if (draft.extensions.Has(Extension::kSubgroupMatrix)) {
    ask_about(ast::TriggeringRule::kSubgroupMatrixUniformity);
  }

  NameDeclarations(draft);
  for (Form* form : draft.structs) EmitStruct(*form);
  // Resources come in the module's order, after the constants.
  const std::span<Global*> globals = arena_.Copy(draft.globals.list());
  std::ranges::sort(globals, {}, [](const Global* global) {
    return std::tuple(global->kind == Global::kVariable, global->word, global->symbol);
  });
  for (const Global* global : globals) EmitGlobal(*global);
  for (const Helper* helper : draft.helpers) EmitHelper(*helper);
  for (const Function* function : draft.functions) EmitFunction(*function);
  builder_.Finish();
}

// The names that a host uses are taken first.
void Emitter::NameDeclarations(const Draft& draft) {
  for (Function* function : draft.functions) {
    if (function->stage == Stage::kNone) continue;
    function->symbol = names_.Global(function->name);
    const std::string_view name = builder_.symbols().TextOf(function->symbol);
    if (name == function->name) continue;
    module_.current = module_.At(function->word);
    module_.Warn(
        "renamed-entry-point",
        Format(arena_, "an entry point is now named '{}', since WGSL cannot use its name", name));
  }
  for (Global* global : draft.globals) global->symbol = names_.Global(global->name);
  for (Form* form : draft.structs) form->symbol = names_.Global(form->name);
  for (Function* function : draft.functions) {
    if (function->stage == Stage::kNone) function->symbol = names_.Global(function->name);
  }
  for (Helper* helper : draft.helpers) helper->symbol = names_.Global(helper->name);
}

ast::Attribute Emitter::NumberAttribute(AttributeKind kind, uint32_t number) {
  const auto* const* argument = tree_arena_.New<const ast::Expression*>(Number(number));
  return {.kind = kind, .span = span_, .arguments = {argument, 1}};
}

ast::Attributes Emitter::IoAttributes(const ast::Io* io) {
  if (io == nullptr) return {};
  span_ = io->span;
  ast::Attribute attributes[3];
  ast::Attribute* end = attributes;
  if (io->location) {
    *end++ = NumberAttribute(AttributeKind::kLocation, *io->location);
    if (io->blend_src) *end++ = NumberAttribute(AttributeKind::kBlendSrc, *io->blend_src);
  } else {
    *end++ = {.kind = AttributeKind::kBuiltin, .builtin = io->builtin, .span = span_};
    if (io->invariant) *end++ = {.kind = AttributeKind::kInvariant, .span = span_};
  }
  if (io->interpolation != ast::Interpolation::kNone) {
    *end++ = {.kind = AttributeKind::kInterpolate,
              .interpolation = io->interpolation,
              .sampling = io->sampling,
              .span = span_};
  }
  return tree_arena_.Copy(ast::Attributes(attributes, end));
}

void Emitter::EmitStruct(Form& form) {
  span_ = kNowhere;
  auto* declaration =
      builder_.NewDeclaration<ast::StructDeclaration>(DeclarationKind::kStruct, form.symbol, span_);
  const auto members = tree_arena_.NewArray<ast::MemberDeclaration>(form.fields.size());
  names_.OpenScope();
  for (size_t i = 0; i < members.size(); ++i) {
    Field& field = form.fields[i];
    field.symbol = names_.Member(field.name);
    ast::Attributes attributes = IoAttributes(field.io);
    if (field.size != 0) {
      attributes = {
          tree_arena_.New<ast::Attribute>(NumberAttribute(AttributeKind::kSize, field.size)), 1};
    }
    members[i] = {builder_.symbols().TextOf(field.symbol),
                  field.symbol,
                  span_,
                  attributes,
                  TypeName(*field.form),
                  span_};
  }
  declaration->members = members;
  builder_.Add(*declaration);
}

void Emitter::EmitGlobal(const Global& global) {
  constexpr DeclarationKind kKinds[] = {DeclarationKind::kVar, DeclarationKind::kConst,
                                        DeclarationKind::kOverride};
  span_ = SpanAt(global.word);
  auto* variable =
      builder_.NewDeclaration<ast::ModuleVariable>(kKinds[global.kind], global.symbol, span_);
  if (global.binding) {
    const ast::Attribute point[] = {
        NumberAttribute(AttributeKind::kGroup, global.binding->group),
        NumberAttribute(AttributeKind::kBinding, global.binding->binding)};
    variable->attributes = tree_arena_.Copy(ast::Attributes(point));
    variable->split_from = global.split_from;
  } else if (global.id) {
    variable->attributes = {
        tree_arena_.New<ast::Attribute>(NumberAttribute(AttributeKind::kId, *global.id)), 1};
  }
  if (global.space == AddressSpace::kHandle) {
    const auto& [name, first, second] = global.handle;
    variable->written_type = first.empty()    ? Word(name)
                             : second.empty() ? Templated(name, {Word(first)})
                                              : Templated(name, {Word(first), Word(second)});
  } else if (global.kind != Global::kConstant) {
    variable->written_type = TypeName(*global.form);
  }
  if (global.array_count) {
    const ast::Expression* element = variable->written_type;
    variable->written_type =
        *global.array_count == 0
            ? Templated("binding_array", {element})
            : Templated("binding_array", {element, Number(*global.array_count)});
  }
  if (global.kind == Global::kVariable && global.space != AddressSpace::kHandle) {
    variable->written_space = Word(NameOf(ast::kAddressSpaceNames, global.space));
    if (global.space == AddressSpace::kStorage) {
      variable->written_access = Word(global.is_written ? "read_write" : "read");
    }
  }
  if (global.initializer != nullptr) variable->initializer = Operand(*global.initializer);
  builder_.Add(*variable);
}

void Emitter::EmitHelper(const Helper& helper) {
  // Its spans lie past the end of any module.
  constexpr uint32_t kOffset = 1U << 30;
  constexpr char kPadding[kSourcePadding] = {};
  const std::string_view padded = tree_arena_.Concatenate(
      {"fn ", builder_.symbols().TextOf(helper.symbol), helper.text, {kPadding, kSourcePadding}});
  Parser parser(builder_, {}, nullptr);
  parser.Start({.text = padded.substr(0, padded.size() - kSourcePadding), .begin = kOffset});
  parser.ParseFile();
}

void Emitter::EmitFunction(const Function& function) {
  const Span span = span_ = SpanAt(function.word);
  auto* declaration =
      builder_.NewDeclaration<ast::Function>(DeclarationKind::kFunction, function.symbol, span);
  declaration->whole.end += function.words * 4;
  if (function.stage == Stage::kCompute) {
    const auto sizes = tree_arena_.NewArray<const ast::Expression*>(3);
    std::ranges::transform(function.workgroup_size, sizes.begin(),
                           [&](const Node* size) { return Expression(*size); });
    const ast::Attribute both[] = {
        {.kind = AttributeKind::kCompute, .span = span},
        {.kind = AttributeKind::kWorkgroupSize, .span = span, .arguments = sizes}};
    declaration->attributes = tree_arena_.Copy(ast::Attributes(both));
  } else if (function.stage != Stage::kNone) {
    const AttributeKind kind =
        function.stage == Stage::kVertex ? AttributeKind::kVertex : AttributeKind::kFragment;
    const ast::Attribute both[] = {{.kind = kind, .span = span},
                                   {.kind = AttributeKind::kEarlyDepthTest,
                                    .depth_mode = ast::DepthMode::kForce,
                                    .span = span}};
    declaration->attributes = tree_arena_.Copy(ast::Attributes(both, function.tests_early ? 2 : 1));
  }

  names_.OpenScope();
  const auto parameters = arena_.NewArray<ast::Variable*>(function.parameters.size());
  for (size_t i = 0; i < parameters.size(); ++i) {
    Local& local = *function.parameters[i];
    local.symbol = names_.Local(local.name);
    const ast::Attributes attributes = IoAttributes(local.io);
    parameters[i] =
        builder_.NewDeclaration<ast::Variable>(DeclarationKind::kParameter, local.symbol, span_);
    parameters[i]->attributes = attributes;
    const ast::Expression* type = TypeName(*local.form);
    parameters[i]->written_type =
        local.writes != 0 ? Templated("ptr", {Word("function"), type}) : type;
  }
  if (function.result != nullptr) {
    declaration->return_attributes = IoAttributes(function.result_io);
    declaration->written_return_type = TypeName(*function.result);
  }
  const size_t scope = builder_.OpenFunction(*declaration, parameters);
  EmitSteps(function.body.first);
  builder_.CloseFunction(*declaration, scope, TakeBlock(0));
  builder_.Add(*declaration);
}

}  // namespace umber::reader::spirv
