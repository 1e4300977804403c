// SPDX-License-Identifier: Apache-2.0
//
// HLSL's types, resources, variables and signatures.

#include <algorithm>

#include "src/ast/parts.h"
#include "src/base/inlining.h"
#include "src/writer/hlsl/compiler_flags.h"
#include "src/writer/hlsl/printer.h"

namespace umber::writer::hlsl {
namespace {

using ast::AddressSpace;
using ast::TypeKind;

// Direct3D's limits.
constexpr uint32_t kConstantBufferVectors = 4096;
constexpr uint64_t kGroupSharedBytes = 32768;

struct RegisterClass {
  char letter;
  uint32_t count_without_spaces;  // In shader model 5.0.
};

RegisterClass RegisterClassOf(SlotKind kind) {
  switch (kind) {
    case SlotKind::kUniformBuffer:
    case SlotKind::kExternalParameters:
    case SlotKind::kImmediates: return {'b', 14};
    case SlotKind::kStorageBuffer:
    case SlotKind::kStorageTexture: return {'u', 64};
    case SlotKind::kSampler: return {'s', 16};
    case SlotKind::kReadOnlyStorageBuffer:
    case SlotKind::kTexture:
    case SlotKind::kReadOnlyStorageTexture:
    case SlotKind::kExternalPlane0:
    case SlotKind::kExternalPlane1:
    case SlotKind::kVertexBuffer:
    case SlotKind::kAccelerationStructure:
    case SlotKind::kColorInput:
    case SlotKind::kArgumentBuffer: break;
  }
  return {'t', 128};
}

bool NamesVariable(const ast::Expression* expression) {
  bool names = expression->kind == ast::ExpressionKind::kIdentifier;
  ForEachChild(*expression, [&](const auto* operand) { names = names || NamesVariable(operand); });
  return names;
}

// Whether it may write to memory that outlives its function.
bool Writes(const ast::Expression* expression) { return expression->Has(ast::kWrites); }
bool Writes(const ast::Statement* statement) {
  const auto* store = statement->If<ast::Assign>();
  bool writes = store != nullptr && !transform::IsInvocationSpace(store->target->space);
  ForEachPart(*statement, [&](const auto* part) { writes = writes || Writes(part); });
  return writes;
}

// In a fragment shader for FXC, nothing else is collective.
bool TakesDerivative(const ast::Expression* expression) {
  return expression->Has(ast::kCollective);
}
bool TakesDerivative(const ast::Statement* statement) {
  bool takes = false;
  ForEachPart(*statement, [&](const auto* part) { takes = takes || TakesDerivative(part); });
  return takes;
}

}  // namespace

constexpr auto kShapedNames = text::ShapedNamesOf(builtin::Language::kHlsl);

Printer::Printer(const Job& job)
    : text::Printer(job,
                    {.language = builtin::Language::kHlsl, .shaped_names = kShapedNames.data()}),
      fxc_(job.options.target == Target::kHlslFxc),
      shader_model_(job.options.hlsl_shader_model.value_or(fxc_ ? Version{5, 1} : Version{6, 0})),
      typedefs_(job.arena) {}

void Printer::Write() {
  NameEntryPoint(IsReservedWord);
  for (size_t i = 0; i < lowered_.resources.size(); ++i) {
    TopLevel([&] { PrintResource(lowered_.resources[i], job_.output.slots[i]); });
  }
  for (const ast::Variable* constant : lowered_.constants)
    DeclareGlobal("static const ", *constant);
  DeclareVariables();
  for (const std::string_view preamble : lowered_.preambles) TopLevel([&] { out_ << preamble; });
  for (const ast::Function* function : lowered_.functions) PrintFunction(*function);
  const bool vetoed = lowered_.workarounds.Has(transform::Workaround::kVetoShaderModel66);
  job_.output.version =
      vetoed && !needs_6_6_ ? std::min(shader_model_, Version{6, 5}) : shader_model_;
  SetCompilerFlags(job_, uses_f16_);
  if (!job_.output.compiler_flags.empty()) {
    out_ << "// Compile with";
    for (const std::string_view flag : job_.output.compiler_flags) out_ << ' ' << flag;
    out_ << '\n';
  }
  Finish();
}

void Printer::DeclareVariables() {
  uint64_t group_shared_bytes = 0;
  for (const ast::ModuleVariable* variable : lowered_.variables) {
    if (variable->space == AddressSpace::kPrivate) DeclareGlobal("static ", *variable);
    if (variable->space != AddressSpace::kWorkgroup) continue;
    const bool had_room = group_shared_bytes <= kGroupSharedBytes;
    group_shared_bytes += variable->type->size;
    if (had_room && group_shared_bytes > kGroupSharedBytes) {
      job_.diagnostics.Error(variable->span, "unsupported",
                             "Direct3D has no more than {} bytes of workgroup memory",
                             kGroupSharedBytes);
    }
    DeclareGlobal("groupshared ", *variable);
    RequireForResource(*variable);
  }
}

void Printer::DeclareGlobal(std::string_view qualifiers, const ast::Variable& variable) {
  span_ = variable.span;
  TopLevel([&] {
    out_ << qualifiers;
    PrintDeclare(variable);
    out_ << ';';
  });
}

void Printer::RequireF16() {
  if (!std::exchange(uses_f16_, true)) NeedFeature("Native16BitShaderOpsSupported");
  Require({6, 2}, "f16");
}

// Raises the shader model if it is ours to choose, and else reports the first thing that it lacks.
void Printer::Require(Version shader_model, std::string_view what) {
  needs_6_6_ |= shader_model == Version{6, 6};
  if (shader_model <= shader_model_ || refused_) return;
  if (!fxc_ && !job_.options.hlsl_shader_model) {
    shader_model_ = shader_model;
    return;
  }
  refused_ = true;
  job_.diagnostics.Error(span_, "unsupported", "shader model {}.{} has no {}; it needs {}.{}",
                         shader_model_.major, shader_model_.minor, what, shader_model.major,
                         shader_model.minor);
}

void Printer::PrintOtherType(const ast::Type& type) {
  switch (type.HasLanes() ? type.scalar : type.kind) {
    case TypeKind::kF16: RequireF16(); return PrintShapedType(type);
    case TypeKind::kVoid: out_ << "void"; return;
    case TypeKind::kSampler: out_ << "SamplerState"; return;
    case TypeKind::kComparisonSampler: out_ << "SamplerComparisonState"; return;
    case TypeKind::kAtomic: return PrintType(*type.element);
    case TypeKind::kArray: return PrintAggregateDeclarator(type, {});
    case TypeKind::kStruct: out_ << NameOf(type.AsStruct()); return;
    case TypeKind::kTexture: return PrintTextureType(type);
    default: return PrintNativeType(type);
  }
}

void Printer::PrintTextureType(const ast::Type& type) {
  constexpr std::string_view kDimensions[] = {"1D", "2D", "2DArray", "3D", "Cube", "CubeArray"};
  const bool writable = type.texture == ast::TextureKind::kStorage && ast::CanWrite(type.access);
  out_ << (writable ? "RWTexture" : "Texture") << ast::NameOf(kDimensions, type.dimension);
  switch (type.texture) {
    case ast::TextureKind::kDepth: out_ << "<float>"; return;
    case ast::TextureKind::kDepthMultisampled: out_ << "MS<float>"; return;
    case ast::TextureKind::kMultisampled: out_ << "MS<"; break;
    default: out_ << '<'; break;
  }
  // A typed load from a UAV of normalized values needs to be told so.
  const std::string_view format = ast::NameOf(ast::kTexelFormatNames, type.format);
  if (writable && format.ends_with("norm")) out_ << format.substr(format.size() - 5) << ' ';
  if (type.format == ast::TexelFormat::kR64Uint) {
    Require({6, 6}, "64-bit textures");
    NeedFeature("AtomicInt64OnTypedResourceSupported");
  }
  PrintType(*ast::Shaped(type.element->kind, HoldsScalars(type) ? 1 : 4));
  out_ << '>';
}

// DXC crashes on some copies to the element of an array of one aggregate, so such an array is
// declared as its element.
bool Printer::IsUnwrapped(const ast::Type& type) const {
  return !fxc_ && type.Is(TypeKind::kArray) && type.count == 1 && type.element->IsAggregate();
}

// `element name[2][3]`. With no name, it is the type.
void Printer::PrintAggregateDeclarator(const ast::Type& type, std::string_view name) {
  const ast::Type* element = &type;
  while (element->Is(TypeKind::kArray)) element = element->element;
  PrintType(*element);
  if (!name.empty()) out_ << ' ' << name;
  for (const ast::Type* array = &type; array != element; array = array->element) {
    if (!IsUnwrapped(*array)) out_ << '[' << array->count << ']';
  }
}

// A function can return an array only if its type has a name.
void Printer::PrintResultType(const ast::Type& type) {
  if (!type.Is(TypeKind::kArray)) return PrintType(type);
  std::string_view name = typedefs_[&type];
  if (name.empty()) {
    typedefs_[&type] = name = names_.NewGenerated("array");
    TopLevel([&] {
      out_ << "typedef ";
      PrintAggregateDeclarator(type, name);
      out_ << ';';
    });
  }
  out_ << name;
}

void Printer::PrintResource(const transform::Resource& resource, Slot& slot) {
  const ast::ModuleVariable& variable = *resource.variable;
  const text::Snippet name = NameOf(variable);
  slot.name = name;
  span_ = variable.span;
  RequireForResource(variable);
  if (variable.type->Is(TypeKind::kBindingArray)) {
    PrintBindingArray(resource);
  } else if (variable.space == AddressSpace::kHandle) {
    PrintDeclarator(*variable.type, name);
  } else if (variable.space == AddressSpace::kStorage) {
    out_ << (ast::CanWrite(variable.access) ? "RWByteAddressBuffer " : "ByteAddressBuffer ")
         << name;
  } else {
    if (variable.type->count > kConstantBufferVectors) {
      job_.diagnostics.Error(span_, "unsupported",
                             "Direct3D has no uniform buffers of more than {} bytes",
                             kConstantBufferVectors * 16);
    }
    out_ << "cbuffer " << names_.NewGenerated("cbuffer");
    PrintRegister(resource.kind, variable.binding);
    out_ << " { ";
    PrintDeclarator(*variable.type, name);
    out_ << "; };";
    return;
  }
  PrintRegister(resource.kind, variable.binding);
  out_ << ';';
}

void Printer::PrintRegister(SlotKind kind, BindingPoint slot) {
  const RegisterClass registers = RegisterClassOf(kind);
  out_ << " : register(" << registers.letter << slot.binding;
  if (slot.group != 0) {
    Require({5, 1}, "register spaces");
    out_ << ", space" << slot.group;
  }
  out_ << ')';
  if (slot.binding >= registers.count_without_spaces && shader_model_ == Version{5, 0}) {
    Require({5, 1}, "register for this resource");
  }
}

// Unless the whole variable is an array, FXC cannot store to an element of an array in a structure,
// nor read a part of a groupshared matrix, at a run-time index. So such a variable is declared as
// an array of one.
bool Printer::IsBoxed(const ast::Variable& variable) const {
  if (!fxc_) return false;
  const ast::Type& type = *variable.type;
  switch (variable.space) {
    case AddressSpace::kFunction:
    case AddressSpace::kPrivate: return type.Is(TypeKind::kStruct) && type.Has(ast::kHasArray);
    case AddressSpace::kWorkgroup: return type.Is(TypeKind::kStruct) || type.Is(TypeKind::kMatrix);
    default: return false;
  }
}

UMBER_NOINLINE void Printer::PrintWithBraces(const ast::Variable& variable) {
  const bool boxed = IsBoxed(variable);
  PrintDeclarator(*variable.type, NameOf(variable));
  if (boxed) out_ << "[1]";
  if (variable.initializer == nullptr) return;
  out_ << (boxed ? " = {" : " = ");
  PrintInitializer(variable.initializer);
  if (boxed) out_ << '}';
}

// No local is `const`. DXC has lost the earlier stores to an array from which such a local was
// initialized, and FXC would take conditions on it for constants.
void Printer::PrintDeclare(const ast::Variable& variable) {
  // A groupshared matrix may be boxed too.
  if (variable.type->HasLanes() && !variable.module_scope)
    return text::Printer::PrintDeclare(variable);
  PrintWithBraces(variable);
}

void Printer::PrintSignature(const ast::Function& function) {
  if (&function == &lowered_.entry_point()) return PrintEntryPointSignature();
  PrintResultType(*function.return_type);
  out_ << ' ' << NameOf(function) << '(';
  for (const ast::Variable* parameter : function.parameters) {
    if (parameter != function.parameters.front()) out_ << ", ";
    // `inout` copies back, which would undo a write that the callee made by another name. WGSL
    // allows such a write only if the pointer goes unused.
    if (parameter->space != AddressSpace::kNone && ast::CanWrite(parameter->access)) {
      out_ << "inout ";
    }
    PrintDeclare(*parameter);
  }
  out_ << ')';
}

// Left to itself, FXC may run both sides of an `if` that it has begun to fold, and then stops with
// an internal error if one of them writes. The attribute of an `if` whose condition is a constant
// would pass to the statement within, which may have its own.
void Printer::PrintIfAttributes(const ast::IfElse& branch) {
  if (fxc_ && NamesVariable(branch.condition) && Writes(&branch)) out_ << "[branch] ";
}

// Left to itself, FXC tries to unroll loops, and fails if it cannot. `[fastopt]` stops that, but
// not for a loop that takes a derivative and whose count varies. `[loop]` is kept for those, since
// under it FXC refuses some others.
void Printer::PrintLoopAttributes(const ast::Loop& loop) {
  if (!fxc_) return;
  if (lowered_.stage == Stage::kFragment && TakesDerivative(&loop)) out_ << "[loop] ";
  out_ << "[fastopt] ";
}

}  // namespace umber::writer::hlsl
