// SPDX-License-Identifier: Apache-2.0
//
// These are precompiled for the tests.
#include <filesystem>
#include <random>

#include "gmock/gmock.h"
#include "tools/gn/standard_headers.h"
