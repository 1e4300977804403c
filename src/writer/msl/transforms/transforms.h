// SPDX-License-Identifier: Apache-2.0
//
// The transforms that only MSL needs. backend.cc puts them in order.
#ifndef UMBER_SRC_WRITER_MSL_TRANSFORMS_TRANSFORMS_H_
#define UMBER_SRC_WRITER_MSL_TRANSFORMS_TRANSFORMS_H_

#include "src/ast/declaration.h"
#include "src/ast/types/type.h"
#include "src/transform/order.h"

namespace umber::writer::msl {

transform::AddTransform AddClipDistances, AddMetalBuiltins, AddSimdgroupMatrices,
    AddArgumentBuffers, AddDynamicOffsets, AddShortChains, AddBraceLimit, AddGlobals;

// These work round drivers.
transform::AddTransform AddBallotMasks, AddSwitchReturns, AddWorkgroupBoolAsU32,
    AddBoolComponentBySelect, AddClampByMinMax, AddTanhInF32, AddOpaqueDividend;

// Whether it is a part of the object that globals.cc makes.
inline bool IsGlobal(const ast::Variable& variable) {
  return variable.module_scope && variable.kind == ast::DeclarationKind::kVar &&
         variable.io == nullptr;
}

// The type of that object. Most of its parts are references, which no WGSL structure can hold, so
// it lists none: they are the module variables for which `IsGlobal` holds, in order.
inline constexpr ast::Struct kGlobalsType = {{.kind = ast::TypeKind::kStruct}, "Globals", {}};

}  // namespace umber::writer::msl

#endif  // UMBER_SRC_WRITER_MSL_TRANSFORMS_TRANSFORMS_H_
