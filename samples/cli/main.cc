// SPDX-License-Identifier: Apache-2.0
#include <cstdio>

#include "umber/version.h"

int main() { std::puts("umber " UMBER_VERSION); }
