"""Stars have no shapes of their own, so each is given the space that is nearer to it than to any other."""

from itertools import pairwise

import numpy as np
import shapely

from turnwright.maps.artwork import Artwork, Ring


def rings(artwork: Artwork, *, smooth: bool) -> list[tuple[Ring, ...]]:
    """For each star, its Voronoi cell, out to about the usual way to a neighbour. Smoothing is slow."""
    if not artwork.regions:
        return []
    side = max(artwork.width, artwork.height)
    spots, spot_of = np.unique([region.anchor for region in artwork.regions], axis=0, return_inverse=True)
    far = side * np.array([(-9, -9), (9, -9), (9, 9), (-9, 9)])  # so that every star's cell is closed
    diagram = shapely.voronoi_polygons(shapely.multipoints(np.concatenate([spots, far])), ordered=True)
    stars, cells = shapely.points(spots), shapely.get_parts(diagram)[: len(spots)]
    usual_gap = 2 * float(np.median(shapely.distance(stars, shapely.boundary(cells))))
    reach = max(min(0.68 * usual_gap, side / 9), 2)
    if smooth:
        # Growing the stars' discs and shrinking them again fills the gaps between them.
        space = shapely.union_all(shapely.buffer(stars, reach * 1.7, quad_segs=12)).buffer(-reach * 0.7)
        parts = shapely.intersection(cells, space)
        cells = [max(shapely.get_parts(part), key=shapely.area) for part in parts]
    else:
        outer = shapely.hausdorff_distance(stars, cells) > reach * 2.4
        cells[outer] = shapely.intersection(
            cells[outer], shapely.buffer(stars[outer], reach * 2, quad_segs=3)
        )
    edges = shapely.get_exterior_ring(cells)
    numbers = np.rint(shapely.get_coordinates(edges)).astype(int).ravel().tolist()
    cuts = np.append(0, np.cumsum(shapely.get_num_points(edges))) * 2
    shapes = [tuple(numbers[first : end - 2]) for first, end in pairwise(cuts.tolist())]
    return [(shapes[spot],) for spot in spot_of.ravel().tolist()]
