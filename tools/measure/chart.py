# SPDX-License-Identifier: Apache-2.0
"""Draws instructions per source byte as bars."""

from measure.counts import PerByte

COLORS = {"Umber": "#8a4b22", "naga 22": "#9aa5b1", "Tint": "#616e7c"}
TITLES = {"check": "Check", "spirv": "SPIR-V", "msl": "MSL", "hlsl": "HLSL", "glsl": "GLSL"}
LEFT, WIDTH, ROW = 70, 480, 16


def draw(means: PerByte) -> str:
    longest = max(max(row.values()) for row in means.values())
    parts = ['<text x="10" y="20">Instructions per source byte (fewer is better)</text>']
    top = 36
    for output, row in means.items():
        parts.append(f'<text x="10" y="{top + ROW + 11}">{TITLES[output]}</text>')
        for name, color in COLORS.items():
            width = round(WIDTH * row[name] / longest)
            parts += [
                f'<rect x="{LEFT}" y="{top}" width="{width}" height="{ROW - 3}" fill="{color}"/>',
                f'<text x="{LEFT + width + 6}" y="{top + 11}">{name} {row[name]:,.0f}</text>',
            ]
            top += ROW
        top += ROW // 2
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{LEFT + WIDTH + 90}" height="{top}"'
        ' font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
        *parts,
        "</svg>\n",
    ])
