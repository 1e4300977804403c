// SPDX-License-Identifier: Apache-2.0
//
// Clones functions and module variables on first use. A function is specialized on each handle,
// and on the root and path of each pointer that no target can pass.
//
//   fn f(p: ptr<storage, S>) -> u32 { return p.n; }   =>   fn f(p: u32) -> u32 { return v[p].n; }
//   f(&v[i])                                               f(i)

#include <algorithm>

#include "src/base/inlining.h"
#include "src/base/limits.h"
#include "src/transform/clone/cloner.h"
#include "src/transform/extensions/binding_arrays.h"
#include "src/transform/pipeline/sizes.h"
#include "src/transform/pipeline/specializer.h"

namespace umber::transform {
namespace {

bool IsPassedByReference(const Type* type) {
  return type->Is(TypeKind::kPointer) &&
         (type->space == AddressSpace::kFunction || type->space == AddressSpace::kPrivate);
}

bool IsSpecializedOn(const Type* type) {
  return type->IsHandle() || (type->Is(TypeKind::kPointer) && !IsPassedByReference(type));
}

SlotKind SlotKindOf(const ast::ModuleVariable& variable) {
  const Type& type = *ResourceOf(variable.type);
  if (variable.space == AddressSpace::kUniform) return SlotKind::kUniformBuffer;
  if (variable.space == AddressSpace::kStorage)
    return CanWrite(variable.access) ? SlotKind::kStorageBuffer : SlotKind::kReadOnlyStorageBuffer;
  if (type.IsSampler()) return SlotKind::kSampler;
  if (type.Is(TypeKind::kAccelerationStructure)) return SlotKind::kAccelerationStructure;
  if (type.texture != ast::TextureKind::kStorage) return SlotKind::kTexture;
  return CanWrite(type.access) ? SlotKind::kStorageTexture : SlotKind::kReadOnlyStorageTexture;
}

}  // namespace

bool operator==(const Cloner::Specialization& a, const Cloner::Specialization& b) {
  return a.source == b.source &&
         std::equal(a.shape.begin(), a.shape.end(), b.shape.begin(), b.shape.end());
}

uint64_t Hash(const Cloner::Specialization& key) {
  uint64_t hash = key.source->id;
  for (const uint64_t word : key.shape) hash = HashCombine(hash, word);
  return hash;
}

Cloner::Cloner(Context& context, Overrides& overrides, const Specializer* specializer)
    : context_(context),
      b_(context.builder),
      overrides_(overrides),
      specializer_(specializer),
      ranges_(context.lowered, overrides, !context.options.disable_range_analysis, context.arena),
      loop_test_(context, ranges_),
      has_overrides_(!context.lowered.source.overrides.empty() && specializer == nullptr),
      locals_(context.arena),
      module_variables_(context.arena, context.reach.variables.size()),
      functions_(context.arena),
      pending_(context.arena),
      operands_(context.arena),
      shape_(context.arena) {}

const ast::Function* Cloner::CloneEntryPoint() {
  const ast::Function* entry_point = DeclareFunction(*context_.lowered.source_entry_point, {});
  for (size_t i = 0; i < pending_.size(); ++i) DefineFunction(Pending(pending_[i]));

  // Generated functions come first: they call none of the author's.
  std::sort(pending_.begin(), pending_.end(), [](const Pending& a, const Pending& b) {
    return std::pair(a.clone->order, a.clone->id) < std::pair(b.clone->order, b.clone->id);
  });
  for (const Pending& pending : pending_) context_.lowered.functions.Push(pending.clone);
  return entry_point;
}

UMBER_NOINLINE const Expression* Cloner::CloneModuleVariable(const ast::ModuleVariable& source) {
  const Type* type = specializer_ != nullptr ? specializer_->StoreType(source)
                                             : SizedType(context_, overrides_, source);
  if (type->Is(TypeKind::kBindingArray)) type = SizedBindingArray(context_, source);
  ast::ModuleVariable* variable = b_.NewModuleVariable(source.space, source.access, type, &source);
  variable->source = &source;
  if (source.space == AddressSpace::kPrivate) {
    const ast::Value* value = nullptr;
    if (source.initializer != nullptr) {
      value = specializer_ != nullptr ? ValueOf(source.initializer)
                                      : overrides_.Evaluate(source.initializer);
    }
    variable->initializer = value != nullptr ? b_.Constant(value) : b_.Zero(source.type);
  } else if (source.space != AddressSpace::kWorkgroup && source.space != AddressSpace::kImmediate) {
    context_.lowered.resources.Push({variable, SlotKindOf(source), source.binding});
  }
  const Expression* name = b_.Add(variable);
  return module_variables_[&source] = name;
}

// What depends on specialization constants, but is not one, is computed as the entry point starts.
void Cloner::InitializeFromSpecConstants() {
  for (const ast::ModuleVariable* source : specializer_->ordered()) {
    const Expression* initializer = source->initializer;
    if (source->kind == ast::DeclarationKind::kOverride) {
      const Expression* value = specializer_->Find(*source);
      if (value == nullptr) {
        const Expression* place = b_.Private(source->name, b_.Zero(source->type));
        b_.Store({place, Clone(initializer)});
        value = b_.Load(place);
      }
      module_variables_[source] = value;
    } else if (initializer != nullptr && ValueOf(initializer) == nullptr) {
      b_.Store({CloneModuleVariable(*source), Clone(initializer)});
    }
  }
}

void Cloner::AppendShape(const Expression* place) {
  for (; ParentOf(place) != nullptr; place = ParentOf(place)) {
    uint64_t detail = place->type->id;
    if (place->op == Op::kMember) detail = place->As<ast::Member>().index;
    if (place->op == Op::kIndex) detail = place->As<ast::Index>().index->type->id;
    shape_.Push(detail << 8 | static_cast<uint8_t>(place->op));
  }
  shape_.Push(uint64_t{VariableOf(place)->id} << 8);
}

const ast::Function* Cloner::Specialize(const ast::Function& source, ast::Expressions arguments) {
  shape_.Clear();
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (IsSpecializedOn(source.parameters[i]->type)) AppendShape(arguments[i]);
  }
  if (const ast::Function* const* known = functions_.Find({&source, shape_.list()})) return *known;

  if (functions_.size() == context_.reach.functions.size() + limits::kSpecializations) {
    context_.diagnostics.Error(
        b_.span(), "specialization-limit",
        "the pointers and textures passed to functions need more than {} specializations of them",
        limits::kSpecializations);
    context_.arena.Abandon(Failure::kReported);
  }
  cloned_bytes_ += source.body->span.end - source.body->span.begin;
  if (cloned_bytes_ > limits::kSpecializedBytes) {
    context_.diagnostics.Error(
        b_.span(), "specialization-limit",
        "the pointers and textures passed to functions need more than {} MiB of specializations",
        limits::kSpecializedBytes >> 20);
    context_.arena.Abandon(Failure::kReported);
  }
  const Specialization key = {&source, shape_.Take(0)};
  const ast::Function* clone = DeclareFunction(source, arguments);
  return functions_[key] = clone;
}

ast::Function* Cloner::DeclareFunction(const ast::Function& source, ast::Expressions arguments) {
  ast::Function* clone = b_.NewFunction(source.return_type, &source);
  clone->summary.effects = source.summary.effects;
  clone->summary.discards = source.summary.discards;

  Vector<const ast::Variable*> parameters(context_.arena, source.parameters.size());
  const std::span<const Expression*> meanings =
      context_.arena.NewArray<const Expression*>(source.parameters.size());
  for (size_t i = 0; i < meanings.size(); ++i) {
    const ast::Variable& parameter = *source.parameters[i];
    const auto add = [&](const Type* type) {
      ast::Variable* added = b_.NewVariable(ast::DeclarationKind::kParameter, type, &parameter);
      parameters.Push(added);
      return added;
    };
    if (IsSpecializedOn(parameter.type)) {
      meanings[i] = b_.MapIndices(
          arguments[i], [&](const Expression* index) { return b_.Name(add(index->type)); });
    } else if (IsPassedByReference(parameter.type)) {
      ast::Variable* reference = add(parameter.type->element);
      reference->space = parameter.type->space;
      reference->access = parameter.pointee_access | ast::Access::kRead;
      clone->summary.effects |= ast::kReads;
      meanings[i] = b_.Name(reference);
    } else {
      meanings[i] = b_.Name(add(parameter.type));
    }
  }
  if (parameters.size() > limits::kParameters) {
    context_.diagnostics.Error(
        b_.span(), "specialization-limit",
        "with the indices of its pointers, this call passes more than {} values",
        limits::kParameters);
  }
  clone->parameters = parameters.list();
  pending_.Push({&source, clone, meanings});
  return clone;
}

void Cloner::DefineFunction(const Pending& pending) {
  const ast::Function& source = *pending.source;
  return_type_ = source.return_type;
  locals_.GrowTo(source.local_count);
  for (size_t i = 0; i < source.parameters.size(); ++i)
    locals_[source.parameters[i]->id] = pending.parameters[i];
  ranges_.BeginFunction(source);

  const size_t mark = b_.BeginBlock();
  if (specializer_ != nullptr && source.stage != Stage::kNone) InitializeFromSpecConstants();
  CloneStatements(*source.body);
  b_.set_span(source.body->span);
  pending.clone->body = context_.lengths.Finish(b_.EndBlock(mark));
}

const Expression* Cloner::CloneCall(const ast::Call& call) {
  const ast::Function& source = CalleeOf(call);
  const size_t mark = operands_.size();
  CloneOperands(call.arguments);
  b_.set_span(call.span);

  const size_t count = call.arguments.size();
  for (size_t i = 0; i < count; ++i) {
    // A buffer may be passed as a smaller one, whose size is then its length.
    const Type* wanted = source.parameters[i]->type->element;
    const Expression* argument = operands_[mark + i];
    if (argument->type->Is(TypeKind::kBuffer) && wanted->count != 0 && wanted != argument->type) {
      const Expression* root = WholeBuffer(argument);
      operands_[mark + i] = b_.Reinterpret(Op::kView, wanted, {root, b_.U32(0), b_.U32(0)});
    }
  }
  const ast::Expressions arguments = operands_.list().subspan(mark);
  const ast::Function* callee = Specialize(source, arguments);

  for (size_t i = 0; i < count; ++i) {
    if (!IsSpecializedOn(source.parameters[i]->type)) {
      operands_.Push(arguments[i]);
      continue;
    }
    b_.MapIndices(arguments[i], [&](const Expression* index) {
      operands_.Push(index);
      return index;
    });
  }
  const Expression* result = b_.Call(callee, operands_.list().subspan(mark + count));
  operands_.Truncate(mark);
  return result;
}

}  // namespace umber::transform
