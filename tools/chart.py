"""Draw speed-ups as an SVG bar chart."""

import statistics

WIDTH, LEFT, RIGHT, TOP, ROW = 640, 130, 60, 44, 22


def text(x: float, y: float, content: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {attributes}>{content}</text>'


def speed_chart(speed_ups: dict[str, float], peer: str) -> str:
    rows = sorted(speed_ups.items(), key=lambda row: -row[1])
    rows.append(("geometric mean", statistics.geometric_mean(speed_ups.values())))
    scale = (WIDTH - LEFT - RIGHT) / max(1, *speed_ups.values())
    bottom = TOP + ROW * len(rows)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 30}" '
        'font-family="sans-serif" font-size="13" fill="#222">',
        '<rect width="100%" height="100%" fill="white"/>',
        text(16, 24, f"Speed relative to {peer}, by Cortex-M3 instructions in QEMU", 'font-weight="bold"'),
    ]
    for index, (name, speed_up) in enumerate(rows):
        y = TOP + ROW * index
        colour = "#16406b" if index == len(rows) - 1 else "#4a8bc9"
        parts += [
            text(LEFT - 8, y + 13, name, 'text-anchor="end"'),
            f'<rect x="{LEFT}" y="{y}" width="{speed_up * scale:.0f}" height="{ROW - 5}" fill="{colour}"/>',
            text(LEFT + speed_up * scale + 6, y + 13, f"{speed_up:.2f}x"),
        ]
    parts += [
        f'<path d="M{LEFT + scale:.0f} {TOP - 4}V{bottom}" stroke="#c43" stroke-width="2"/>',
        text(LEFT + scale, bottom + 16, peer, 'text-anchor="middle" fill="#c43"'),
        "</svg>\n",
    ]
    return "\n".join(parts)
