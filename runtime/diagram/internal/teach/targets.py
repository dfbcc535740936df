"""Makes the maps that package sight should give for a rendered picture, from the truth about it."""

from typing import TypedDict

import numpy as np

# The maps, as package sight numbers them. After the flow's two comes one that says where the flow matters.
SLANTS, HEAD, TAIL, LINE, BLOCK, DRAWING, FLOW = 8, 8, 9, 10, 11, 12, 13
CELL = 2


class Point(TypedDict):
    X: float
    Y: float


class Box(TypedDict):
    Min: Point
    Max: Point


class Label(TypedDict):
    Box: Box
    Lines: list[Box]
    Toward: Point


class Arrow(TypedDict):
    From: int
    To: int
    Path: list[Point]


class Truth(TypedDict):
    Labels: list[Label] | None
    Arrows: list[Arrow] | None


def points(path: list[Point]) -> np.ndarray:
    return np.array([[p["X"], p["Y"]] for p in path])


def targets(truth: Truth, drawings: np.ndarray) -> np.ndarray:
    """Values run up to 127."""
    maps = np.zeros((*drawings.shape, 16), np.int8)
    maps[..., DRAWING] = drawings // 2
    for label in truth["Labels"] or []:
        add_label(maps, label)
    for arrow in truth["Arrows"] or []:
        path = points(arrow["Path"])
        add_shaft(maps, path)
        for which, end in (HEAD, path[-1:]), (TAIL, path[:1]):
            x, y, _, apart = cells_near(maps, end, 4)
            maps[y, x, which] = np.maximum(maps[y, x, which], 127 * np.exp(-(apart**2) / (2 * 2.8**2)))
    return maps


def cells_near(maps: np.ndarray, path: np.ndarray, reach: int) -> tuple[np.ndarray, ...]:
    """Lists the cells around each point: their x and y, the point's number, and how many pixels away they are."""
    steps = np.arange(-reach, reach + 1)
    cells = (path // CELL).astype(int)[:, None] + np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 2)
    apart = np.linalg.norm(CELL * (cells + 0.5) - path[:, None], axis=-1)
    inside = (cells >= 0).all(-1) & (cells < maps.shape[1::-1]).all(-1)
    return cells[inside][:, 0], cells[inside][:, 1], np.nonzero(inside)[0], apart[inside]


def add_shaft(maps: np.ndarray, path: np.ndarray) -> None:
    along = np.gradient(path, axis=0)
    along /= np.maximum(np.linalg.norm(along, axis=1, keepdims=True), 1e-9)
    x, y, point, apart = cells_near(maps, path, 2)
    order = np.argsort(-apart)  # a cell is set several times, and by its nearest point last
    order = order[apart[order] < 4]
    x, y, point, apart = x[order], y[order], point[order], apart[order]
    slant = np.arctan2(along[:, 1], along[:, 0]) * SLANTS / np.pi
    off = np.abs((slant[:, None] - np.arange(SLANTS) + SLANTS / 2) % SLANTS - SLANTS / 2)
    strength = 127 * np.clip((3.8 - apart) / 2, 0, 1)
    maps[y, x, :SLANTS] = np.maximum(maps[y, x, :SLANTS], strength[:, None] * np.clip(1.5 - off, 0, 1)[point])
    maps[y, x, FLOW : FLOW + 2] = 127 * along[point]
    from_end = np.minimum(point, len(path) - 1 - point)  # the flow is plain only near the ends
    maps[y, x, FLOW + 2] = np.maximum(127 - 8 * from_end, 16)


def fill(maps: np.ndarray, which: int, low: np.ndarray, high: np.ndarray) -> tuple[slice, slice]:
    """Sets each cell to the share of it that a box covers, and returns those cells."""
    first = np.maximum(low // CELL, 0).astype(int)
    last = np.minimum(high // CELL + 1, maps.shape[1::-1]).astype(int)
    edges = [np.arange(first[axis], last[axis]) for axis in (0, 1)]
    across, down = (np.minimum(e + 1, high[i] / CELL) - np.maximum(e, low[i] / CELL) for i, e in enumerate(edges))
    cells = slice(first[1], max(last[1], first[1])), slice(first[0], max(last[0], first[0]))
    maps[(*cells, which)] = np.maximum(maps[(*cells, which)], 127 * np.outer(down, across))
    return cells


def add_label(maps: np.ndarray, label: Label) -> None:
    middles = []
    for line in label["Lines"]:
        low, high = points([line["Min"], line["Max"]])
        size = high - low
        trim = size / 4 * ([1, 0] if size[1] > 1.6 * size[0] else [0, 1])
        middles += [low + trim, high - trim]
        cells = fill(maps, LINE, low + trim, high - trim)
        maps[(*cells, slice(FLOW, FLOW + 3))] = [127 * label["Toward"]["X"], 127 * label["Toward"]["Y"], 50]
    fill(maps, BLOCK, np.min(middles, axis=0), np.max(middles, axis=0))


def mirrored(maps: np.ndarray) -> np.ndarray:
    """Swaps left and right."""
    maps = maps[:, ::-1][..., [0, *range(SLANTS - 1, 0, -1), *range(SLANTS, 16)]]
    maps[..., FLOW] *= -1
    return maps
