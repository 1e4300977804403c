# SPDX-License-Identifier: Apache-2.0
"""The measurements of tools/bench and tools/count-instructions."""
