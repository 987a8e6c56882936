"""Positions with no crossing, for a map that stress would fold, such as land within a ring of seas."""

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array, eye_array
from scipy.sparse.linalg import spsolve

from turnwright.maps.generating.arrays import Floats, Ints, Points, sum_by

_INFLATION = 1.8  # how hard each triangle resists being flattened
_FLAT = 0.02  # the area below which it is taken as flat


def flatten(count: int, pairs: Ints, lengths: Floats) -> Points | None:
    """None if these connected places cannot be drawn without a crossing."""
    from networkx import Graph, check_planarity
    from networkx.algorithms.planar_drawing import triangulate_embedding

    is_planar, embedding = check_planarity(Graph(pairs.tolist()))
    if not is_planar:
        return None
    mesh, rim = triangulate_embedding(embedding, fully_triangulate=False)
    seen: set[tuple[int, int]] = set()
    mesh.traverse_face(rim[0], rim[1], seen)
    triangles = np.array([mesh.traverse_face(*side, seen) for side in mesh.edges if side not in seen])
    sides = np.array(list(mesh.edges))
    sizes = np.bincount(pairs.ravel(), lengths.repeat(2)) / np.bincount(pairs.ravel())
    wanted = {frozenset(pair): length for pair, length in zip(pairs.tolist(), lengths, strict=True)}
    spans = np.array([wanted.get(frozenset(side), sizes[side].sum()) for side in sides.tolist()])
    return _inflated(_tutte(count, sides, rim), sides, spans, triangles)


def _tutte(count: int, sides: Ints, rim: list[int]) -> Points:
    """The rim on a circle, and each other place amid its neighbours. By Tutte's theorem, no sides cross."""
    one, other = sides[~np.isin(sides[:, 0], rim)].T
    means = csr_array((1 / np.bincount(one)[one], (one, other)), shape=(count, count))
    fixed = np.zeros(count, complex)
    fixed[rim] = np.sqrt(count) * np.exp(2j * np.pi * np.arange(len(rim)) / len(rim))
    points: Points = spsolve((eye_array(count) - means).astype(complex).tocsc(), fixed)
    return points


def _inflated(points: Points, sides: Ints, spans: Floats, triangles: Ints) -> Points:
    """Even out the places: sides pull like springs, and triangles push like balloons, so none turns over."""
    count, (one, other) = len(points), sides.T

    def areas_of(points: Points) -> Floats:
        a, b, c = points[triangles].T
        areas: Floats = (np.conj(b - a) * (c - a)).imag / 2
        return areas

    def energy(xy: Floats) -> tuple[float, Floats]:
        points = xy.view(complex)
        along, areas = points[one] - points[other], areas_of(points)
        sound = np.maximum(areas, _FLAT)
        crushed = (sound - areas) / _FLAT
        total = (np.abs(along / spans) ** 2).sum() / 2 + _INFLATION * (
            crushed + crushed**2 / 2 - np.log(sound)
        ).sum()
        opposite = points[np.roll(triangles, 1, axis=1)] - points[np.roll(triangles, -1, axis=1)]
        pushes = _INFLATION * ((1 + crushed) / sound)[:, None] * 0.5j * opposite
        slope = sum_by(one, 2 * along / spans**2, count) - sum_by(triangles.ravel(), pushes.ravel(), count)
        return total, slope.view(float)

    if areas_of(points).sum() < 0:
        points = np.conj(points)
    found: Points = minimize(
        energy, points.view(float), jac=True, method="L-BFGS-B", options={"maxiter": 300}
    ).x.view(complex)
    return found
