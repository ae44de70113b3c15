"""Draws one unit's bars and damage. Hatching, strokes and figures say all that colour does."""

from collections.abc import Sequence

from markupsafe import Markup

from ircbot.engine.picture import Block, Card, Gauge, Item, Track
from ircbot.web.svg import Svg

_WIDTH = 340
_GAP = 5
_BLOCK = (_WIDTH - 2 - 2 * _GAP) / 3
_HEAD, _LINE, _ROW = 19, 13, 23
#: More points than this are written as a figure.
_MOST_DOTS, _DOT = 6, 6.4


def draw_card(card: Card) -> Markup:
    if not (card.gauges or card.tracks or card.blocks):
        return Markup()
    svg, top = Svg(), 1.0
    for gauge in card.gauges:
        _gauge(svg.at(0, top), gauge)
        top += _ROW - 3
    top += _GAP if card.gauges and card.tracks else 0
    most_cells = max((len(track.cells) for track in card.tracks), default=0)
    for track in card.tracks:
        _track(svg.at(0, top, track.state), track, min(30, 170 / most_cells))
        top += _ROW
    top += _outline(svg.at(1, top), card.blocks)
    pieces: list[Block | Track] = [*card.blocks, *card.tracks]
    facts = [f"{gauge.name} {gauge.left} of {gauge.full}" for gauge in card.gauges]
    facts += (f"{piece.name} {piece.state}" for piece in pieces)
    return svg.finish("machine", _WIDTH, top + 1, ", ".join(facts))


def damage_in_words(card: Card) -> str:
    """`HP 800/1000`, or `head lost, core hurt`. It is "" for a card that shows neither."""
    pieces: list[Block | Track] = [*card.blocks, *card.tracks]
    facts = [f"{gauge.name} {gauge.left}/{gauge.full}" for gauge in card.gauges]
    harm = [f"{piece.name.rstrip('*')} {piece.state}" for piece in pieces if piece.state != "sound"]
    return ", ".join(facts + (harm or ["undamaged"] if pieces else []))


def _share(gauge: Gauge) -> float:
    return min(1, max(0, gauge.left / gauge.full)) if gauge.full > 0 else 0


def _gauge(svg: Svg, gauge: Gauge) -> None:
    left, length, share = 58, _WIDTH - 58 - 80, _share(gauge)
    svg.text("strong", 0, 8, gauge.name, 11, left)
    svg.rect("trough", left, 3, length, 10, 3)
    svg.rect("bar" + (" low" if share <= 0.25 else ""), left, 3, length * share, 10, 3)
    svg.text("end", _WIDTH, 8, f"{gauge.left}/{gauge.full}", 11)


def _track(svg: Svg, track: Track, size: float) -> None:
    svg.text("strong name", 0, 10, track.name, 11, 74)
    for place, cell in enumerate(track.cells):
        x, share = 76 + place * size, _share(cell)
        svg.rect("trough hatched", x, 1, size - 3, 18, 3)
        svg.rect("cell", x, 1, (size - 3) * share, 18, 3)
        svg.text("middle face" + ("" if share else " gone"), x + (size - 3) / 2, 10, cell.name, 10)
    svg.text("end note", _WIDTH, 10, track.note, 10.5, 92)


def _outline(svg: Svg, blocks: Sequence[Block]) -> float:
    """Three columns, each centred on the tallest, which gives a machine its shape."""
    columns = [[block for block in blocks if block.column == column] for column in range(3)]
    heights = [sum(_height(block) + _GAP for block in column) - _GAP for column in columns]
    for place, column in enumerate(columns):
        top = (max(heights) - heights[place]) / 2
        for block in column:
            _block(svg.at(place * (_BLOCK + _GAP), top, block.state), block)
            top += _height(block) + _GAP
    return max(0, *heights)


def _height(block: Block) -> float:
    return _HEAD + 6 + _LINE * sum(1 + bool(item.trouble) for item in block.items)


def _block(svg: Svg, block: Block) -> None:
    svg.rect("plate", 0, 0, _BLOCK, _height(block), 6)
    svg.add("path", "head", d=f"M0 {_HEAD}V6q0-6 6-6H{_BLOCK - 6:.1f}q6 0 6 6V{_HEAD}z")
    svg.rect("edge", 0, 0, _BLOCK, _height(block), 6)
    figure = "lost" if block.state == "lost" else block.figure
    svg.text("strong name", 6, 10, block.name, 10.5, _BLOCK - 14 - 6 * len(figure))
    svg.text("end strong", _BLOCK - 6, 10, figure, 10.5)
    y = _HEAD + 3 + _LINE / 2
    for item in block.items:
        _item(svg.at(0, y), item)
        y += _LINE * (1 + bool(item.trouble))


def _item(svg: Svg, item: Item) -> None:
    dots = item.full <= _MOST_DOTS
    room = _BLOCK - 10 - (_DOT * item.full if dots else 30)
    svg.text("" if item.left else "gone", 6, 0, item.name, 9.5, room)
    for point in range(item.full if dots else 0):
        x = _BLOCK - 8 - _DOT * (item.full - 1 - point)
        svg.add("circle", "dot" if point < item.left else "dot spent", cx=x, r=2.3)
    if not dots:
        svg.text("end", _BLOCK - 5, 0, f"{item.left}/{item.full}", 9.5)
    if item.trouble:
        svg.text("trouble", 12, _LINE - 1, f"↳ {item.trouble}", 9, _BLOCK - 14)
