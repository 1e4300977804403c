# SPDX-License-Identifier: Apache-2.0
"""The measurements behind tools/bench, tools/kernels and the counts of instructions."""
