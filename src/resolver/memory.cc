// SPDX-License-Identifier: Apache-2.0
//
// Memory: address spaces, access modes, the types that each space can hold, and their layout.

#include "src/resolver/resolver.h"

namespace umber::resolver {
namespace {

using ast::Access;
using ast::AddressSpace;
using ast::TypeKind;

// Something that a type, or a type nested in it, may not be.
struct Fault {
  bool (*holds)(const ast::Type*);
  const char* reason;  // About the innermost part.
};

constexpr Fault kAtomicFault = {[](const ast::Type* type) { return type->Has(ast::kHasAtomic); },
                                "atomics live only in 'workgroup' and 'storage, read_write'"};
constexpr Fault kRuntimeSizeFault = {
    [](const ast::Type* type) { return type->Has(ast::kRuntimeSized); },
    "a runtime-sized type lives only in 'storage'"};
constexpr Fault kOverrideSizeFault = {
    [](const ast::Type* type) { return type->Has(ast::kOverrideSized); },
    "a type sized by an override lives only in 'workgroup'"};
constexpr Fault kBoolFault = {[](const ast::Type* type) { return !type->Has(ast::kHostShareable); },
                              "'bool' is not host-shareable, so use 'u32' in its place"};
constexpr Fault kArrayFault = {[](const ast::Type* type) { return type->Has(ast::kHasArray); },
                               "immediate data cannot hold arrays"};
constexpr Fault kBufferFault = {[](const ast::Type* type) { return type->Is(TypeKind::kBuffer); },
                                "a buffer lives only in 'storage', 'uniform' and 'workgroup'"};
constexpr Fault kPointerFault = {[](const ast::Type* type) { return type->Is(TypeKind::kPointer); },
                                 "a pointer cannot be stored, but a 'let' can name one"};
constexpr Fault kHandleFault = {
    [](const ast::Type* type) { return type->IsHandle(); },
    "a texture or sampler is declared at module scope, with no address space"};

constexpr Fault kMatrixFault = {
    [](const ast::Type* type) { return type->Has(ast::kHasSubgroupMatrix); },
    "a subgroup matrix lives only in 'function'"};
constexpr Fault kRayQueryFault = {[](const ast::Type* type) { return type == ast::kRayQueryType; },
                                  "a ray query is a 'var' in a function"};
constexpr Fault kBindingArrayFault = {
    [](const ast::Type* type) { return type->Is(TypeKind::kBindingArray); },
    "a binding array of structures lives only in 'uniform' and 'storage'"};

// What keeps `type` out of the address space, or null. A view is the result of `bufferView`.
const Fault* FindFault(const ast::Type* type, AddressSpace space, Access access, bool may_be_view) {
  if (space == AddressSpace::kHandle) return nullptr;
  if (type->IsHandle()) return &kHandleFault;
  if (type->Is(TypeKind::kPointer)) return &kPointerFault;
  if (space != AddressSpace::kFunction && kMatrixFault.holds(type)) return &kMatrixFault;
  if (space != AddressSpace::kFunction && kRayQueryFault.holds(type)) return &kRayQueryFault;
  const bool is_storage = space == AddressSpace::kStorage;
  if (kBindingArrayFault.holds(type) && !is_storage && space != AddressSpace::kUniform)
    return &kBindingArrayFault;
  const bool is_workgroup = space == AddressSpace::kWorkgroup;
  const bool has_buffers = is_storage || is_workgroup || space == AddressSpace::kUniform;
  const bool is_view =
      may_be_view && has_buffers && type->Has(ast::kHostShareable) && !type->Has(ast::kHasAtomic);
  const bool is_shared = (has_buffers && !is_workgroup) || space == AddressSpace::kImmediate;
  if (type->Is(TypeKind::kBuffer) && !has_buffers) return &kBufferFault;
  if (type->Has(ast::kHasAtomic) && !(has_buffers && CanWrite(access))) return &kAtomicFault;
  if (type->Has(ast::kRuntimeSized) && !is_storage && !is_view) return &kRuntimeSizeFault;
  if (type->Has(ast::kOverrideSized) && !is_workgroup) return &kOverrideSizeFault;
  if (is_shared && !type->Has(ast::kHostShareable)) return &kBoolFault;
  if (space == AddressSpace::kImmediate && type->Has(ast::kHasArray)) return &kArrayFault;
  return nullptr;
}

// Notes the innermost member through which `type` has the fault.
void NoteMember(Report report, const ast::Type* type, const Fault& fault) {
  const ast::StructMember* innermost = nullptr;
  while (type->IsAggregate()) {
    const ast::Type* part = type->Is(TypeKind::kArray) ? type->element : nullptr;
    if (part == nullptr) {
      for (const ast::StructMember& member : type->AsStruct().members) {
        if (!fault.holds(member.type)) continue;
        innermost = &member;
        part = member.type;
        break;
      }
    }
    if (part == nullptr || !fault.holds(part)) break;
    type = part;
  }
  if (innermost == nullptr) return;
  report.Note(innermost->span, "the member '{}' has type '{}'", innermost->name, innermost->type);
}

}  // namespace

// `kNone` after an error.
ast::AddressSpace Resolver::ResolveAddressSpace(const Expression& written) {
  // `push_constant` is wgpu's older name for `immediate`. WGSL does not predeclare it.
  if (const auto* name = written.If<ast::Identifier>();
      name != nullptr && symbols_.TextOf(name->symbol) == "push_constant" &&
      Lookup(*name) == nullptr) {
    if (module_.dialect != Dialect::kWgpu) {
      diagnostics_
          .Error(written.span, "unknown-name",
                 "unknown address space 'push_constant'; did you mean 'immediate'?")
          .Note(kNowhere, ast::kDialectAdvice)
          .Fix(written.span, "immediate");
    }
    return AddressSpace::kImmediate;
  }
  const ast::Predeclared* space = ResolveEnumerant(written, Wanted::kAddressSpace);
  if (space == nullptr) return AddressSpace::kNone;
  if (space->space == AddressSpace::kImmediate) {
    Require(Extension::kImmediateAddressSpace, written.span, space->name);
  }
  return space->space;
}

// After an error, the mode that allows the most.
ast::Access Resolver::ResolveAccess(AddressSpace space, const Expression* written) {
  const bool is_writable = space == AddressSpace::kNone || space == AddressSpace::kFunction ||
                           space == AddressSpace::kPrivate || space == AddressSpace::kWorkgroup;
  const Access implied = is_writable ? Access::kReadWrite : Access::kRead;
  if (written == nullptr) return implied;
  const ast::Predeclared* access = ResolveEnumerant(*written, Wanted::kAccess);
  if (space != AddressSpace::kStorage) {
    if (access != nullptr) {
      diagnostics_.Error(written->span, "invalid-access-mode",
                         "only 'storage' takes an access mode; '{}' is always '{}'",
                         NameOf(ast::kAddressSpaceNames, space),
                         NameOf(ast::kAccessNames, implied));
    }
    return implied;
  }
  if (access == nullptr) return Access::kReadWrite;
  if (access->access != Access::kWrite) return access->access;
  diagnostics_
      .Error(written->span, "invalid-access-mode",
             "a storage buffer cannot be write-only; did you mean 'read_write'?")
      .Fix(written->span, "read_write");
  return Access::kReadWrite;
}

bool Resolver::CheckStoreType(const Type* type, AddressSpace space, Access access, Span span,
                              bool may_be_view) {
  if (IsError(type)) return false;
  if (const Fault* fault = FindFault(type, space, access, may_be_view)) {
    if (diagnostics_.full()) return false;
    const bool lacks_write = fault == &kAtomicFault && space == AddressSpace::kStorage;
    NoteMember(diagnostics_.Error(span, "invalid-store-type", "'{}' cannot be in '{}{}': {}", type,
                                  NameOf(ast::kAddressSpaceNames, space),
                                  lacks_write ? ", read" : "", fault->reason),
               type, *fault);
    return false;
  }
  if (space == AddressSpace::kWorkgroup && FindWideAtomic(type) != nullptr) {
    diagnostics_.Error(span, "invalid-store-type",
                       "'{}' cannot be in 'workgroup': '{}' lives only in 'storage, read_write'",
                       type, FindWideAtomic(type));
    return false;
  }
  if (space == AddressSpace::kUniform &&
      !module_.allowed.Has(Extension::kUniformBufferStandardLayout)) {
    CheckUniformLayout(ResourceOf(type), span);
  }
  return true;
}

void Resolver::ReportNotConstructible(const Type* type, Span span, Role role) {
  if (IsError(type) || diagnostics_.full()) return;
  Report report = diagnostics_.Error(span, "not-constructible",
                                     "{} must be of a constructible type, not '{}'", role, type);
  if (const Fault* fault = FindFault(type, AddressSpace::kFunction, Access::kReadWrite, false)) {
    NoteMember(report, type, *fault);
  }
}

// The `atomic<vec2u>` in a type, or null.
const ast::Type* Resolver::FindWideAtomic(const Type* type) {
  if (!type->Has(ast::kHasAtomic)) return nullptr;
  if (type->Is(TypeKind::kAtomic)) return type->element->IsScalar() ? nullptr : type;
  if (type->Is(TypeKind::kArray)) return FindWideAtomic(type->element);
  if (const Type* const* known = wide_atomics_.Find(type)) return *known;
  const Type* found = nullptr;
  for (const ast::StructMember& member : type->AsStruct().members) {
    if (found == nullptr) found = FindWideAtomic(member.type);
  }
  return wide_atomics_[type] = found;
}

// The constraints that uniform_buffer_standard_layout lifts. Each type is reported once.
void Resolver::CheckUniformLayout(const Type* type, Span span) {
  if (!type->IsAggregate() || std::exchange(uniform_layouts_[type], true)) return;
  constexpr std::string_view kWhy =
      "'uniform' has stricter rules while 'uniform_buffer_standard_layout' is not allowed";
  if (type->Is(TypeKind::kArray)) {
    if (type->stride() % 16 != 0) {
      diagnostics_
          .Error(span, "invalid-layout", "the stride of '{}' must be a multiple of 16, not {}",
                 type, type->stride())
          .Note(span, kWhy);
    }
    CheckUniformLayout(type->element, span);
    return;
  }
  uint64_t least_offset = 0;
  for (const ast::StructMember& member : type->AsStruct().members) {
    if (member.type->IsAggregate()) least_offset = ast::RoundUp(16, member.offset);
    if (member.offset < least_offset) {
      diagnostics_
          .Error(member.span, "invalid-layout", "'{}' is at offset {}, and needs '@align(16)'",
                 member.name, member.offset)
          .Note(span, kWhy);
      return;
    }
    CheckUniformLayout(member.type, member.span);
    const bool is_struct = member.type->Is(TypeKind::kStruct);
    least_offset = is_struct ? member.offset + ast::RoundUp(16, member.type->size) : 0;
  }
}

}  // namespace umber::resolver
