"""Stars have no shapes of their own, so each is given the space that is nearer to it than to any other."""

import numpy as np
import shapely

from turnwright.maps.artwork import Artwork, Ring

_MOST_TO_SMOOTH = 500


def rings(artwork: Artwork) -> list[tuple[Ring, ...]]:
    """For each star, its Voronoi cell, out to a little less than the usual way to a neighbour."""
    if not artwork.regions:
        return []
    side = max(artwork.width, artwork.height)
    spots, spot_of = np.unique([region.anchor for region in artwork.regions], axis=0, return_inverse=True)
    stars = shapely.points(spots)
    gaps = shapely.STRtree(stars).query_nearest(stars, exclusive=True, return_distance=True)[1]
    reach = min(0.68 * float(np.median(gaps)), side / 9) if len(gaps) else side / 9
    far = side * np.array([(-9, -9), (9, -9), (9, 9), (-9, 9)])  # so that every star's cell is closed
    diagram = shapely.voronoi_polygons(shapely.multipoints(np.concatenate([spots, far])), ordered=True)
    cells = shapely.get_parts(diagram)[: len(stars)]
    reach = max(reach, 2)
    if len(stars) <= _MOST_TO_SMOOTH:
        # Growing and then shrinking it fills the gaps between the stars' discs.
        bounds = shapely.union_all(shapely.buffer(stars, reach * 1.7, quad_segs=12)).buffer(-reach * 0.7)
    else:
        bounds = shapely.buffer(stars, reach * 1.3, quad_segs=2)
    shapes = [_outline(cell) for cell in shapely.intersection(cells, bounds)]
    return [(shapes[spot],) for spot in spot_of.ravel()]


def _outline(cell: shapely.Geometry) -> Ring:
    """Of its largest part."""
    part = max(shapely.get_parts(cell), key=shapely.area)
    return tuple(
        np.rint(shapely.get_coordinates(shapely.get_exterior_ring(part))[:-1]).astype(int).ravel().tolist()
    )
