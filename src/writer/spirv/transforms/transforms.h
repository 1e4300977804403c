// SPDX-License-Identifier: Apache-2.0
//
// The transforms that only SPIR-V needs. Most work round drivers. backend.cc puts them in order.
#ifndef UMBER_SRC_WRITER_SPIRV_TRANSFORMS_TRANSFORMS_H_
#define UMBER_SRC_WRITER_SPIRV_TRANSFORMS_TRANSFORMS_H_

#include "src/transform/order.h"

namespace umber::writer::spirv {

transform::AddTransform AddSubgroupLanes, AddColorInputs, AddCompareByGather,
    AddSaturateF16ByMinMax, AddAtomicStoreByExchange, AddWideSwitchAsIfs, AddFloatSignByBits,
    AddZeroTestByLess, AddMatricesByPointer, AddSingleReturn;

// Whether a function's body has a `return` inside another statement, as `single-return` leaves
// none.
bool ReturnsEarly(const ast::Block& body);

}  // namespace umber::writer::spirv

#endif  // UMBER_SRC_WRITER_SPIRV_TRANSFORMS_TRANSFORMS_H_
