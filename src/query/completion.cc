// SPDX-License-Identifier: Apache-2.0
//
// What may be written at a place. The code there is seldom whole, so the tokens before it decide.
#include <algorithm>
#include <utility>

#include "src/base/formatter.h"
#include "src/query/queries.h"
#include "src/query/repair.h"

namespace umber::query {
namespace {

class Completer {
 public:
  Completer(Question& question, uint32_t offset)
      : question_(question),
        source_(question.source),
        offset_(offset),
        at_(source_.TokensBefore(offset)) {
    if (source_.IsWord(at_ - 1) && source_.tokens[at_ - 1].span.end >= offset) --at_;
    start_ = at_;
    while (start_ != 0 && Text(start_ - 1) != ";") --start_;
  }

  std::vector<Symbol> Run() {
    const std::string_view before = Text(at_ - 1);
    if (before == "@") {
      OfferAttributes();
    } else if (before == ".") {
      OfferMembers();
    } else if (StatementHas("import")) {
      OfferImports();
    } else if (before == "::") {
      OfferContents(source_.PathEndingAt(at_ - 2), /*is_in_code=*/true);
    } else if (StatementHas("enable") || StatementHas("requires")) {
      for (size_t i = 0; i < std::size(ast::kExtensionNames); ++i) {
        if (ast::NeedsEnable(static_cast<Extension>(i)) == StatementHas("enable")) {
          Offer(ast::kExtensionNames[i], SymbolKind::kEnumerant);
        }
      }
    } else if (!OfferEnumerants()) {
      OfferScope();
    }
    return std::move(offers_);
  }

 private:
  std::string_view Text(size_t i) const { return source_.TokenText(i); }
  bool StatementHas(std::string_view word) const {
    for (size_t i = start_; i < at_; ++i) {
      if (Text(i) == word) return true;
    }
    return false;
  }

  // The first of a name hides the others.
  void Offer(Symbol symbol) {
    if (!symbol.name.empty() && names_.insert(symbol.name).second)
      offers_.push_back(std::move(symbol));
  }
  void Offer(std::string_view name, SymbolKind kind, std::string_view detail = {}) {
    Offer({std::string(name), kind, std::string(detail)});
  }
  void OfferAll(List<std::string_view> names, SymbolKind kind = SymbolKind::kEnumerant) {
    for (const std::string_view name : names) Offer(name, kind);
  }
  void OfferMeaning(std::string_view name, const Targets& targets) {
    Symbol symbol =
        targets.empty() ? Symbol{.kind = SymbolKind::kModule} : SymbolOf(*targets.begin());
    symbol.name = name;
    Offer(std::move(symbol));
  }

  void OfferAttributes() {
    for (const std::string_view name : ast::kAttributeNames) {
      if (name != "const") Offer(name, SymbolKind::kAttribute);
    }
    constexpr std::string_view kConditions[] = {"if", "elif", "else"};
    if (question_.files.IsWesl(source_.path)) OfferAll(kConditions, SymbolKind::kAttribute);
  }

  // For the arguments of an attribute or a template list. Returns whether only such names fit.
  bool OfferEnumerants() {
    size_t open = at_ - 1;
    size_t argument = 0;
    for (; Text(open) == "," && source_.IsWord(open - 1); open -= 2) ++argument;
    const std::string_view owner = Text(open - 1);
    if (Text(open) == "(" && owner == "diagnostic") {
      argument == 0 ? OfferAll(ast::kSeverityControlNames) : OfferAll(ast::kTriggeringRuleNames);
    } else if (Text(open) == "(" && Text(open - 2) == "@") {
      if (owner == "builtin")
        OfferAll(List<std::string_view>(ast::kBuiltinValueNames)
                     .first(static_cast<size_t>(ast::BuiltinValue::kPointSize)));
      if (owner == "interpolate")
        argument == 0 ? OfferAll(ast::kInterpolationNames) : OfferAll(ast::kSamplingNames);
      if (owner == "if" || owner == "elif") OfferFeatures();
    } else if (Text(open) == "<" && (owner == "var" || (owner == "ptr" && argument != 1))) {
      const auto spaces = List<std::string_view>(ast::kAddressSpaceNames)
                              .first(static_cast<size_t>(ast::AddressSpace::kHandle));
      argument == 0 ? OfferAll(spaces) : OfferAll(ast::kAccessNames);
    } else if (Text(open) == "<" && owner.starts_with("texture_storage")) {
      argument == 0 ? OfferAll(ast::kTexelFormatNames) : OfferAll(ast::kAccessNames);
    }
    return !offers_.empty();
  }

  void OfferFeatures() {
    for (const Feature& feature : question_.files.settings.link.features)
      Offer(feature.name, SymbolKind::kEnumerant);
    for (const link::Condition& condition : source_.parsed.syntax.conditions.list()) {
      for (const link::Term& term : condition.terms) {
        if (term.kind == link::Term::kFeature)
          Offer(source_.TextOf(term.span), SymbolKind::kEnumerant);
      }
    }
  }

  // The first token of the expression before the `.`.
  size_t StartOfObject() const {
    size_t first = at_ - 1;
    while (first != 0) {
      const std::string_view last = Text(first - 1);
      const bool is_name = source_.IsWord(first - 1) &&
                           source_.tokens[first - 1].kind == ast::SourceTokenKind::kIdentifier;
      if (last == ")" || last == "]") {
        if (source_.IsWord(first)) break;
        const size_t open = source_.OpenBracketBefore(first - 1);
        if (open == SIZE_MAX || Text(open - 2) == "@") break;
        first = open;
      } else if (last == ">" && Text(first - 3) == "<" && Text(first) == "(") {
        first -= 3;
      } else if (last == "." || last == "::" || Text(first) == "::" ||
                 (is_name && !source_.IsWord(first))) {
        --first;
      } else {
        break;
      }
    }
    return first;
  }

  // The checker gives the type of the object, in a statement that is put before the broken one.
  void OfferMembers() {
    const size_t first = StartOfObject();
    if (first == at_ - 1) return;
    size_t block = source_.OpenBracketBefore(first);
    size_t statement = first;
    for (; block != SIZE_MAX && Text(block) != "{"; block = source_.OpenBracketBefore(block))
      statement = block;
    statement = source_.StatementStart(statement);

    // Nothing may stand between an `else` and the block before it, so the probe goes before both.
    while (Text(statement) == "else" && Text(statement - 1) == "}") {
      const size_t open = source_.OpenBracketBefore(statement - 1);
      if (open == SIZE_MAX) break;
      statement = source_.StatementStart(open);
    }
    const std::string_view lead = block != SIZE_MAX ? "_ = " : "const umber_probe = ";
    const uint32_t place = source_.tokens[statement].span.begin;
    std::string text(question_.files.File(source_.path).text);
    const std::string_view object =
        source_.TextOf({source_.tokens[first].span.begin, source_.tokens[at_ - 2].span.end});
    // Without its `.`, the broken statement cannot run on into the next line.
    text[source_.tokens[at_ - 1].span.begin] = ' ';
    text.insert(place, std::string(lead).append(object).append(";"));
    const Role role = block != SIZE_MAX ? Role::kValue : Role::kInitializer;
    const syntax::Tree tree = question_.files.TypedTree(source_.path, text);
    const Node probe = tree.NodeAt(place).child(role);
    if (probe.type() && SpanOf(probe.parent()).begin == place) return OfferMembersOf(probe);
    OfferWrittenMembers(text, place, role);
  }

  void OfferMembersOf(Node object) {
    const ast::Type* type = syntax::Index::RowOf(object).type;
    if (type->Is(ast::TypeKind::kPointer)) type = type->element;
    if (type->Is(ast::TypeKind::kVector)) OfferSwizzles(*type);
    if (!type->Is(ast::TypeKind::kStruct)) return;
    for (const ast::StructMember& member : type->AsStruct().members)
      Offer(member.name, SymbolKind::kMember, FormatString("{}", member.type));
  }

  // Code that the features leave out has no types, but the names in it still lead to structures.
  void OfferWrittenMembers(const std::string& text, uint32_t place, Role role) {
    const Source probed(source_.path, Repaired(text));
    Binder binder(question_.files);
    for (const Node node : probed.root().descendants()) {
      if (SpanOf(node).begin != place) continue;
      for (const Target& structure : binder.StructuresOf(probed, node.child(role))) {
        for (const Node member : structure.node.children()) {
          if (member.kind() == Kind::kMember)
            Offer(member.name(), SymbolKind::kMember, member.child(Role::kType).text());
        }
      }
    }
  }

  // Each component, each run from the first, and each way to go on from what is typed.
  void OfferSwizzles(const ast::Type& type) {
    const std::string typed(at_ < source_.TokensBefore(offset_) ? Text(at_) : "");
    for (const std::string_view all : {"xyzw", "rgba"}) {
      const std::string_view letters = all.substr(0, type.rows);
      const bool goes_on =
          typed.size() < 4 && typed.find_first_not_of(letters) == std::string::npos;
      for (size_t i = 0; i < letters.size(); ++i) {
        Offer(letters.substr(i, 1), SymbolKind::kMember, FormatString("{}", type.element));
        Offer(letters.substr(0, i + 1), SymbolKind::kMember);
        if (goes_on) Offer(typed + letters[i], SymbolKind::kMember);
      }
    }
  }

  // In `import a::{b, c::{`, the path so far is a::c.
  void OfferImports() {
    std::vector<std::string_view> path;
    for (size_t end = at_; end != SIZE_MAX && end > start_; end = source_.OpenBracketBefore(end)) {
      if (Text(end - 1) != "::") continue;
      const std::vector<std::string_view> part = source_.PathEndingAt(end - 2);
      path.insert(path.begin(), part.begin(), part.end());
    }
    if (!path.empty()) return OfferContents(path, /*is_in_code=*/false);
    Offer("package", SymbolKind::kKeyword);
    Offer("super", SymbolKind::kKeyword);
    OfferFolder("");
  }

  void OfferFolder(std::string_view folder) {
    if (!question_.files.loader.list) return;
    for (const std::string& entry : question_.files.loader.list(folder)) {
      const std::string_view name = std::string_view(entry).substr(0, entry.find('.'));
      if (name != "package") Offer(name, SymbolKind::kModule);
    }
  }

  void OfferContents(Path path, bool is_in_code) {
    for (const std::string& module : question_.binder.ModulesAt(source_, path, is_in_code)) {
      OfferExports(question_.files.SourceOfModule(module));
      OfferFolder(module);
    }
  }

  void OfferExports(const Source* module) {
    if (module == nullptr) return;
    for (const auto& [name, nodes] : module->items) {
      const uint32_t id = syntax::Index::RowOf(nodes[0]).As<ast::Declaration>().id;
      const List<link::Visibility> visibilities = module->parsed.syntax.visibilities.list();
      if (id >= visibilities.size() || visibilities[id] != link::Visibility::kPrivate)
        Offer(SymbolOf({module, nodes[0]}));
    }
    for (const link::Import& import : module->parsed.syntax.imports.list()) {
      if (!import.is_public || import.name == ast::Symbol::kNone) continue;
      const std::string_view name = module->TextOf(import.span);
      OfferMeaning(name, question_.binder.Find(*module, {&name, 1}, 0));
    }
  }

  bool IsAskedFor(Extension extension) const {
    const auto names_it = [&](const link::ExtensionDirective& each) {
      return each.extensions.Has(extension);
    };
    return question_.files.settings.parse.dialect == Dialect::kWgpu ||
           std::ranges::any_of(source_.parsed.syntax.extensions.list(), names_it);
  }

  void OfferScope() {
    for (const auto& [name, locals] : source_.locals) {
      bool is_certain = false;
      for (const Node local : source_.FindLocals(name, offset_, is_certain))
        Offer(SymbolOf({&source_, local}));
    }
    for (const auto& [name, nodes] : source_.items) Offer(SymbolOf({&source_, nodes[0]}));
    for (const link::Import& import : source_.parsed.syntax.imports.list()) {
      if (import.name != ast::Symbol::kNone) {
        const std::string_view name = source_.TextOf(import.span);
        OfferMeaning(name, question_.binder.Find(source_, {&name, 1}, offset_));
        continue;
      }
      const std::vector<std::string_view> path = SegmentsOf(import.path);
      for (const std::string& module : question_.binder.ModulesAt(source_, path, false)) {
        OfferExports(question_.files.SourceOfModule(module));
      }
    }
    for (const ast::Predeclared& predeclared : ast::AllPredeclared()) {
      const std::optional<SymbolKind> kind = KindOf(predeclared);
      if (kind && kind != SymbolKind::kEnumerant &&
          (predeclared.IsStandard() || IsAskedFor(*predeclared.extension)))
        Offer(predeclared.name, *kind, SummaryOfBuiltin(predeclared.name));
      if (predeclared.keyword > ast::Keyword::kUnderscore)
        Offer(predeclared.name, SymbolKind::kKeyword);
    }
  }

  Question& question_;
  const Source& source_;
  const uint32_t offset_;
  size_t at_;         // The token that is being written, or the next one.
  size_t start_ = 0;  // The first token after the last `;` before it.
  std::vector<Symbol> offers_;
  std::set<std::string> names_;
};

}  // namespace

std::vector<Symbol> FindCompletions(Question& question, uint32_t offset) {
  if (question.source.IsInComment(offset)) return {};
  return Completer(question, offset).Run();
}

}  // namespace umber::query
