// SPDX-License-Identifier: Apache-2.0
//
// The one walk that types, validates and folds a module, in dependency order. Its methods are
// defined in a file for each chapter of the spec, named below.
//
// After an error the walk goes on. What was wrong takes the error type, and whatever meets that
// type fails in silence, so each fault is reported once and none hides an independent one.
#ifndef UMBER_SRC_RESOLVER_RESOLVER_H_
#define UMBER_SRC_RESOLVER_RESOLVER_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "src/ast/extensions.h"
#include "src/ast/module.h"
#include "src/ast/names/symbol.h"
#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "src/base/inlining.h"
#include "src/base/map.h"
#include "src/base/step_limit.h"
#include "src/base/vector.h"
#include "src/builtin/overload.h"
#include "src/constant/evaluator.h"
#include "src/resolver/mutable.h"
#include "src/resolver/names/names.h"
#include "src/resolver/rules/aliasing.h"
#include "src/resolver/rules/shaders.h"

namespace umber::resolver {

inline bool IsError(const ast::Type* type) { return type == ast::kErrorType; }
inline bool IsError(const ast::Expression* expression) { return IsError(expression->type); }

// Marks an expression whose error has been reported.
inline const ast::Expression* Fail(const ast::Expression& expression) {
  Mutable(expression).type = ast::kErrorType;
  Mutable(expression).space = ast::AddressSpace::kNone;
  return &expression;
}

// What an index or member expression applies to, or null for any other.
inline const ast::Expression* ObjectOf(const ast::Expression* access) {
  if (const auto* index = access->If<ast::Index>()) return index->object;
  const auto* member = access->If<ast::Member>();
  return member != nullptr ? member->object : nullptr;
}

// A bit for each `ast::AttributeKind`.
template <typename... Kinds>
constexpr uint32_t AttributeSet(Kinds... kinds) {
  return (0U | ... | (1U << static_cast<unsigned>(kinds)));
}
inline constexpr uint32_t kIoAttributes = AttributeSet(
    ast::AttributeKind::kBuiltin, ast::AttributeKind::kLocation, ast::AttributeKind::kInterpolate,
    ast::AttributeKind::kInvariant, ast::AttributeKind::kColor);

// What an expression is for, in a message: {"the initializer of '{}'", name}.
struct Role {
  const char* format;
  std::string_view name = {};

  void operator()(Formatter& out) const { out.Format(format, name); }
};

class Resolver {
 public:
  Resolver(ast::Module& module, const ast::Omissions& omissions, Arena& arena,
           Diagnostics& diagnostics);

  void Run();

 private:
  using Expression = ast::Expression;
  using Type = ast::Type;

  // By module-scope id.
  struct Facts {
    uint32_t last_user;     // One more than the id of the last declaration to mention this one.
    uint8_t outer_effects;  // Of a function: those that do not go through its parameters.
    bool flawed;            // Of a structure or function: an error in it has been reported.
  };

  // A key that may occur once in a scope: a case value, an override id, an unknown name.
  struct Claim {
    uint32_t scope;
    uint32_t key;

    friend bool operator==(const Claim&, const Claim&) = default;
    friend uint64_t Hash(const Claim& claim) { return HashCombine(claim.scope, claim.key); }
  };
  static constexpr uint32_t kOverrideIdScope = 0;

  // Up to here, scanning the members of a structure is faster than hashing.
  static constexpr size_t kScannedMembers = 24;

  // A diagnostic rule, within the directives or within one list of attributes.
  struct Rule {
    uint32_t scope;
    std::string_view prefix;
    std::string_view name;

    friend bool operator==(const Rule&, const Rule&) = default;
    friend uint64_t Hash(const Rule& rule) {
      return HashCombine(HashCombine(rule.scope, HashText(rule.prefix)), HashText(rule.name));
    }
  };
  static constexpr uint32_t kDirectiveScope = 0;

  // A loop or switch that encloses the statement being resolved.
  struct Enclosing {
    Enclosing* outer;
    bool is_loop;
    bool in_continuing = false;
    std::optional<Span> first_continue = std::nullopt;
    // The ids of the locals that are declared after that and before the continuing block.
    uint32_t bypassed_begin = 0;
    uint32_t bypassed_end = 0;
  };

  // The inputs or the outputs of an entry point.
  struct Interface {
    const ast::Function& function;
    bool is_input;
    size_t count = 0;
    std::optional<Span> structure = std::nullopt;  // Where the one being checked is used.
    bool flawed = false;
    uint32_t builtins = 0;  // A bit for each.
    uint32_t colors = 0;    // Likewise.
  };

  // resolve.cc
  List<const ast::Declaration*> SoundFunctions();
  void ResolveDeclaration(ast::Declaration& declaration);
  uint32_t NewScope() { return ++last_scope_; }
  std::optional<Span> EarlierClaim(Claim claim, Span span);
  // Gives types to code with a syntax error, but reports nothing more about it.
  template <typename Work>
  void InSilence(Work work) {
    const bool was_muted = diagnostics_.Mute(true);
    const ExtensionSet enabled = module_.enabled;
    const ExtensionSet allowed = module_.allowed;
    const uint32_t scope = std::exchange(unknown_names_scope_, NewScope());
    work();
    // An unknown name or a missing extension is reported once, and that is still to come.
    unknown_names_scope_ = scope;
    module_.enabled = enabled;
    module_.allowed = allowed;
    diagnostics_.Mute(was_muted);
  }
  void Require(Extension extension, Span span, std::string_view feature) {
    ast::RequireExtension(module_, extension, span, feature, diagnostics_);
  }
  std::string_view TextOf(Span span) const;

  // scope.cc
  const ast::Declaration* Lookup(const ast::Identifier& name) {
    if (name.declaration != nullptr) return name.declaration;
    return Mutable(name).declaration = module_scope_[IndexOf(name.symbol)];
  }
  // Whether the name closes a cycle or was lost to a syntax error, which has been reported.
  bool IsUnusable(const ast::Declaration& declaration) const {
    return declaration.module_scope && declaration.order >= current_->order;
  }
  // Within the declaration being resolved.
  bool IsFirstMention(const ast::Declaration& declaration) {
    const uint32_t user = current_->id + 1;
    return std::exchange(facts_[declaration.id].last_user, user) != user;
  }
  void AddUse(const ast::ModuleVariable& variable, Span span);
  void AddCall(const ast::Function& callee, Span span);
  [[gnu::cold]] void ReportName(const Expression& expression, Wanted wanted);
  bool RefuseTemplateList(const ast::Identifier& name) {
    if (name.kind != ast::ExpressionKind::kTemplated) return false;
    ReportTemplateList(name);
    return true;
  }
  [[gnu::cold]] void ReportTemplateList(const ast::Identifier& name);

  // types.cc
  const Type* ResolveType(const Expression& expression);
  const Type* ResolveTypeName(const ast::Identifier& name, Wanted wanted);
  const Type* FindCommonType(const ast::Identifier& name);
  const Type* ResolveOtherTypeName(const ast::Identifier& name, Wanted wanted);
  const Type* ResolvePredeclaredType(const ast::Identifier& name, Wanted wanted);
  ast::Expressions TemplateArguments(const ast::Identifier& name, size_t least, size_t most,
                                     const char* example);
  const ast::Predeclared* ResolveEnumerant(const Expression& expression, Wanted wanted);
  const Type* ResolveShapedType(const ast::Identifier& name, const ast::Predeclared& generator);
  const Type* ResolveArrayType(const ast::Identifier& name);
  const Type* ResolveBufferType(const ast::Identifier& name);
  const Type* ResolveAtomicType(const ast::Identifier& name);
  const Type* ResolvePointerType(const ast::Identifier& name);
  const Type* ResolveTextureType(const ast::Identifier& name, const ast::Predeclared& generator);
  const Type* ResolveStorageTextureType(const ast::Identifier& name,
                                        ast::TextureDimension dimension);
  std::optional<uint32_t> ResolveCount(const Expression*& count, Role role);
  bool CheckPart(const Type* type, Span span, const char* whole);
  const Type* CheckTypeLimits(const Type* type, Span span);
  void ResolveAlias(ast::Alias& alias);
  void AddUsesOfAliasedCount(const ast::ModuleVariable& variable);

  // structures.cc
  void ResolveStruct(ast::StructDeclaration& declaration);
  ast::StructMember ResolveStructMember(const ast::MemberDeclaration& declaration, bool is_last);
  void ResolveLayoutAttribute(const ast::Attribute& attribute, ast::StructMember& member);
  void IndexMembers(const ast::Struct& type);
  const ast::StructMember* FindMember(const ast::Struct& type, ast::Symbol symbol) const {
    if (type.members.size() > kScannedMembers || type.declaration == nullptr)
      return LookUpMember(type, symbol);
    const auto member = std::ranges::find(type.members, symbol, &ast::StructMember::symbol);
    return member != type.members.end() ? &*member : nullptr;
  }
  const ast::StructMember* LookUpMember(const ast::Struct& type, ast::Symbol symbol) const;

  // memory.cc
  ast::AddressSpace ResolveAddressSpace(const Expression& written);
  ast::Access ResolveAccess(ast::AddressSpace space, const Expression* written);
  bool CheckStoreType(const Type* type, ast::AddressSpace space, ast::Access access, Span span,
                      bool may_be_view);
  bool RequireConstructible(const Type* type, Span span, Role role) {
    if (type->Has(ast::kConstructible)) return true;
    ReportNotConstructible(type, span, role);
    return false;
  }
  [[gnu::cold]] void ReportNotConstructible(const Type* type, Span span, Role role);
  const Type* FindWideAtomic(const Type* type);
  void CheckUniformLayout(const Type* type, Span span);

  // declarations.cc
  void ResolveVariable(ast::Variable& variable);
  void ResolveLocal(ast::Variable& variable);
  void ApplyRulesOfKind(ast::Variable& variable);
  void ResolveTypeAndInitializer(ast::Variable& variable);
  void ResolveConst(ast::Variable& variable);
  void ResolveLet(ast::Variable& variable);
  void ResolveOverride(ast::ModuleVariable& variable);
  void ResolveVar(ast::Variable& variable);
  ast::AddressSpace ResolveSpaceOfVar(const ast::Variable& variable);
  void ResolveBindingPoint(ast::ModuleVariable& variable);
  void AssignOverrideIds();
  void ResolveAssertion(const Expression*& condition);

  // conversions.cc
  const Expression* Load(const Expression* place);
  [[gnu::cold]] const Expression* LoadUnconstructible(const Expression* place);
  const Expression* Convert(const Expression* value, const Type* type) {
    return value->type == type ? value : Materialize(value, type);
  }
  const Expression* Materialize(const Expression* value, const Type* type);
  const Expression* Concretize(const Expression* value) {
    if (!value->type->Has(ast::kAbstract)) return value;
    return Materialize(value, value->type == ast::kAbstractIntType
                                  ? ast::kI32Type
                                  : conversions_.Concretize(value->type));
  }
  const Expression* Coerce(const Expression* value, const Type* type, Role role) {
    return value->type == type ? value : CoerceOther(value, type, role);
  }
  const Expression* CoerceOther(const Expression* value, const Type* type, Role role);
  [[gnu::cold]] void ReportMismatch(const Expression& value, const Type* type, Role role);
  // Gives an i32 or a u32.
  const Expression* RequireInteger(const Expression* value, Role role) {
    if (value->type == ast::kU32Type || value->type == ast::kI32Type) return value;
    return value->type == ast::kAbstractIntType ? Materialize(value, ast::kI32Type)
                                                : ReportNotInteger(value, role);
  }
  [[gnu::cold]] const Expression* ReportNotInteger(const Expression* value, Role role);
  const Expression* RequireStage(const Expression* value, ast::EvaluationStage stage, Role role) {
    return value->stage <= stage ? value : ReportLateValue(value, stage, role);
  }
  [[gnu::cold]] const Expression* ReportLateValue(const Expression* value,
                                                  ast::EvaluationStage stage, Role role);
  const Type* CommonIntegerType(const Type* so_far, const Expression*& value, Role role);

  // expressions.cc. A node that is returned takes the place of the one given. The first function
  // gives a value or a place.
  UMBER_INLINE const Expression* ResolveExpression(const Expression* expression) {
    if (expression->kind != ast::ExpressionKind::kIdentifier)
      return ResolveByKind(Mutable(*expression));
    return ResolveIdentifier(Mutable(expression->As<ast::Identifier>()));
  }
  UMBER_INLINE const Expression* ResolveValue(const Expression* expression) {
    expression = ResolveExpression(expression);
    return expression->IsPlace() ? Load(expression) : expression;
  }
  const Expression* ResolveByKind(Expression& node);
  const Expression* ResolveIdentifier(ast::Identifier& name);
  const Expression* ResolveUnusualName(ast::Identifier& name);
  const Expression* UseVariable(ast::Identifier& name, const ast::Variable& variable);
  const Expression* AddFirstUse(const ast::Identifier& name, const ast::ModuleVariable& variable);
  const Expression* ResolveUnary(ast::Unary& unary);
  const Expression* ApplyAddressOf(ast::Unary& unary);
  const Expression* ApplyIndirection(ast::Unary& unary);
  const Expression* ApplyUnary(ast::Unary& unary);
  const Expression* ResolveBinary(ast::Binary& binary);
  const Expression* ResolveRightOfConstant(const ast::Binary& binary);
  const Expression* ApplyBinary(ast::Binary& binary);
  template <typename Operands>
  const Expression* FinishOperation(Expression& operation, const Type* type,
                                    const Operands& operands,
                                    ast::EvaluationStage stage = ast::EvaluationStage::kConst);
  const Expression* CheckConstantOperands(Expression& operation, ast::Expressions operands);
  const Expression* Fold(const Expression& operation, ast::Expressions operands);
  const Expression* NewConstant(const Expression& written, const ast::Value* value);
  [[gnu::cold]] void NoteImmutable(Report report, const Expression& value);
  void CountMutation(const Expression* place);
  // Notes a read or write through a pointer or reference, for alias analysis and the summary.
  void RecordAccess(const Expression* view, ast::AddressSpace space, ast::Access access) {
    if (space != ast::AddressSpace::kFunction || has_pointer_parameters_)
      RecordOuterAccess(view, access);
  }
  void RecordOuterAccess(const Expression* view, ast::Access access);

  // components.cc
  const Expression* ResolveObject(const Expression* object);
  const Expression* FollowPointer(const Expression* pointer);
  const Expression* ResolveIndex(ast::Index& access);
  const Expression* ResolveMember(ast::Member& access);
  const Expression* ResolveSwizzle(ast::Member& access);
  const Expression* FoldMember(const ast::Member& access);
  [[gnu::cold]] const Expression* FailMember(const ast::Member& access);
  void ReportMember(const ast::Member& access);

  // calls.cc
  const Expression* ResolveCallValue(ast::Call& call);
  const Expression* ResolveCall(ast::Call& call);
  bool ResolveArguments(ast::Call& call);
  [[gnu::cold]] const Expression* ReportUnloadableArgument(const ast::Call& call,
                                                           const Expression& place);
  const Expression* ResolveFunctionCall(ast::Call& call, const ast::Function& callee);
  void PassPointers(const ast::Call& call);
  bool CheckArgumentCount(const ast::Call& call, size_t expected);
  const Expression* ResolveBuiltinCall(ast::Call& call);
  const Expression* ResolveTemplatedBuiltinCall(ast::Call& call);
  const Expression* ResolveConstructor(ast::Call& call);
  const Expression* ResolveInferredConstructor(ast::Call& call, const ast::Predeclared& generator);
  const Expression* ApplyBuiltin(ast::Call& call, const Type* template_argument);
  const Expression* Construct(ast::Call& call, const Type* type);
  const Expression* ConstructAggregate(ast::Call& call, const Type* type);
  bool ConvertArguments(ast::Call& call, const builtin::Overload& overload);

  // statements.cc. Each `uint8_t` is the statement's behaviors.
  uint8_t ResolveStatement(const ast::Statement& statement);
  [[gnu::cold]] void ResolveBrokenStatement(const ast::Statement& statement);
  uint8_t ResolveBlock(const ast::Block& block);
  uint8_t ResolveStatements(const ast::Block& block);
  uint8_t ResolveIf(ast::IfElse& statement);
  uint8_t ResolveSwitch(ast::Switch& statement);
  uint8_t ResolveLoop(ast::Loop& loop);
  uint8_t ResolveContinuing(ast::Loop& loop);
  uint8_t ResolveBreak(const ast::Statement& statement);
  uint8_t ResolveContinue(const ast::Statement& statement);
  uint8_t ResolveReturn(ast::Return& statement);
  void ResolveSelectors(ast::Switch& statement);
  void CheckCaseValues(const ast::Switch& statement, const Type* type);
  void ResolveCondition(const Expression*& condition);
  void ResolveCallStatement(ast::Evaluate& statement);
  void CheckNotBypassed(const ast::Identifier& name);

  // assignments.cc
  void ResolveAssignment(ast::Assign& statement);
  void ResolveCompoundAssignment(ast::Assign& statement);
  void ResolveIncrement(const ast::Assign& statement);
  [[gnu::cold]] void ReportNotAssignable(const Expression& target);
  bool CheckSwizzledTarget(const Expression& target);

  // functions.cc
  void ResolveFunction(ast::Function& function);
  void ResolveParameter(ast::Variable& parameter);
  void ResolveReturnType(ast::Function& function);
  const ast::Io* ResolveFunctionIo(ast::Attributes attributes, const Type* type,
                                   std::string_view name, Span span);
  void ResolveBody(const ast::Function& function);

  // attributes.cc
  void CheckAttributes(ast::Attributes attributes, uint32_t allowed, const char* place);
  void CheckFilter(const ast::DiagnosticControl& control, uint32_t scope);
  void CheckStatementAttributes(ast::Attributes attributes) {
    if (attributes.empty()) return;
    CheckAttributes(attributes, AttributeSet(ast::AttributeKind::kDiagnostic), "a statement");
  }
  std::optional<uint32_t> ResolveAttributeValue(const ast::Attribute& attribute, uint32_t least,
                                                uint32_t most = UINT32_MAX);
  void ResolveFunctionAttributes(ast::Function& function);
  void ResolveWorkgroupSize(const ast::Attribute& attribute, ast::Function& function);
  void ResolveSubgroupSize(const ast::Attribute& attribute, ast::Function& function);

  // entry_points.cc
  const ast::Io* ResolveIo(ast::Attributes attributes, const Type* type, std::string_view name,
                           Span span);
  std::optional<uint32_t> ResolveLocation(const ast::Attribute& attribute, const Type* type);
  void CheckSampling(const ast::Attribute& attribute);
  void CheckBuiltinValue(const ast::Attribute& attribute, const Type* type);
  void CheckStructIo(const ast::Struct& type);
  void CheckLocationsDiffer();
  void CheckBlendSources(const ast::Struct& type);
  void CheckEntryPoint(const ast::Function& function);
  void CheckInterface(Interface& side, const Type* type, const ast::Io* io, Span span);
  void CheckStageValue(Interface& side, const Type* type, const ast::Io* io, Span span);

  // extensions/binding_arrays.cc
  const Type* ResolveBindingArrayType(const ast::Identifier& name);

  // extensions/stages.cc
  void ResolveColor(const ast::Attribute& attribute, const Type* type, ast::Io& io);
  void CheckColor(Interface& side, const ast::Io& io);
  void ResolveEarlyDepthTest(const ast::Attribute& attribute, ast::Function& function);
  void ReportUnflatInteger(Interface& side, const ast::Io& io);

  // extensions/dialect.cc
  const Expression* CallAtomic(ast::Op op, const Expression* place, const Expression* value);
  const Expression* LoadAtomic(const Expression* place);
  void AssignAtomic(ast::Assign& statement);
  [[gnu::cold]] void CompleteBallot(ast::Call& call);
  const Expression* ApplyBitcast(ast::Call& call);
  [[gnu::cold]] void RoundToGreatestF32(ast::Constant& constant, const Type* type);

  // extensions/subgroup_matrices.cc
  const Type* ResolveSubgroupMatrixType(const ast::Identifier& name, ast::MatrixUse use);
  const Type* ResolveMatrixComponent(const Expression& written, bool or_matrix = false);
  const Expression* ConstructSubgroupMatrix(ast::Call& call, const Type* type);
  const Expression* ResolveMatrixCall(ast::Call& call);
  bool ResolveMajorness(const Expression& written);
  const Type* ProductOf(const ast::Call& call, const Type* component);
  bool CheckMatrixAccess(const ast::Call& call, bool has_majorness);

  ast::Module& module_;
  const ast::SymbolTable& symbols_;
  const bool omits_statements_;
  Arena& arena_;
  Diagnostics& diagnostics_;
  builtin::Matcher matcher_;
  builtin::Conversions conversions_;
  constant::Evaluator evaluator_;
  StepLimit steps_;
  AliasAnalysis aliases_;
  ShaderRules shaders_;

  List<const ast::Declaration*> module_scope_;  // By symbol.
  std::span<Facts> facts_;
  Map<const void*, List<ast::Use>> aliased_counts_;  // By type: the overrides in its count.
  Map<Claim, Span> claims_;
  Map<Rule, const ast::DiagnosticControl*> filters_;
  Map<Claim, uint32_t> member_indices_;  // By type id and symbol, for large structures.
  Map<const void*, const Type*> wide_atomics_;
  Map<const void*, bool> uniform_layouts_;
  Vector<const ast::Value*> operand_values_;
  Vector<const ast::Io*> locations_;  // Gathered for `CheckLocationsDiffer`.
  uint32_t last_scope_ = kOverrideIdScope;
  uint32_t errors_in_functions_ = 0;

  // Of the declaration being resolved.
  const ast::Declaration* current_ = nullptr;
  ast::Function* function_ = nullptr;
  Vector<ast::Use> uses_;
  Vector<ast::CallSite> calls_;
  Vector<const ast::Variable*> locals_;  // In scope, for suggestions.
  Enclosing* enclosing_ = nullptr;
  // Those whose continuing block this is in, if some `continue` jumps to it. Outermost first.
  Vector<Enclosing*> bypassing_;
  uint32_t next_local_ = 0;  // One more than the id of the last local met.
  uint32_t unknown_names_scope_ = 0;
  uint8_t outer_effects_ = 0;
  bool has_pointer_parameters_ = false;
  bool in_continuing_ = false;
  // To the right of a `&&` or `||` that a constant decides. Zeros stand in for constants there.
  bool unevaluated_ = false;
};

// Gives an operator, index, constructor or builtin call its type, stage and effects, and folds it
// if it is a const-expression. The operands have been converted. They are a list, or an array whose
// loop the compiler can unroll.
template <typename Operands>
UMBER_INLINE const ast::Expression* Resolver::FinishOperation(Expression& operation,
                                                              const Type* type,
                                                              const Operands& operands,
                                                              ast::EvaluationStage stage) {
  uint8_t effects = operation.effects;
  for (const Expression* operand : operands) {
    if (IsError(operand)) [[unlikely]]
      return Fail(operation);
    stage = std::max(stage, operand->stage);
    effects |= operand->effects;
  }
  operation.type = type;
  operation.stage = stage;
  operation.effects = effects;
  if (stage == ast::EvaluationStage::kConst) return Fold(operation, operands);
  return constant::HasOperandRule(operation.op) ? CheckConstantOperands(operation, operands)
                                                : &operation;
}

}  // namespace umber::resolver

#endif  // UMBER_SRC_RESOLVER_RESOLVER_H_
