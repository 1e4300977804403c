// SPDX-License-Identifier: Apache-2.0
//
// The integration header: structs, and tables that describe the entry points at compile time.
#ifndef UMBER_SRC_HOST_INTEGRATION_HEADER_H_
#define UMBER_SRC_HOST_INTEGRATION_HEADER_H_

#include "src/host/host_module.h"

namespace umber::host {

// Holds the code of each compiled kernel if `embed_code`.
void WriteIntegrationHeader(const HostModule& module, bool embed_code, Code& code);

}  // namespace umber::host

#endif  // UMBER_SRC_HOST_INTEGRATION_HEADER_H_
