// SPDX-License-Identifier: Apache-2.0
//
// The files of the folder `runtime` as text, which the build makes with tools/embed_files.py.
#ifndef UMBER_SRC_HOST_RUNTIME_FILES_H_
#define UMBER_SRC_HOST_RUNTIME_FILES_H_

namespace umber::host::embedded {

#include "host_runtime.inc"

}  // namespace umber::host::embedded

#endif  // UMBER_SRC_HOST_RUNTIME_FILES_H_
