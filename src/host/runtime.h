// SPDX-License-Identifier: Apache-2.0
//
// The C++ that is the same in every host class.
#ifndef UMBER_SRC_HOST_RUNTIME_H_
#define UMBER_SRC_HOST_RUNTIME_H_

namespace umber::host {

// For NAME.h: the types that the methods take and return.
extern const char kHostInterface[];
// For NAME.cpp, within the namespace `runtime`: pipelines, bind groups and uniform data.
extern const char kHostRuntime[];

}  // namespace umber::host

#endif  // UMBER_SRC_HOST_RUNTIME_H_
