"""Stars have no shapes of their own, so each is given the space that is nearer to it than to any other."""

import numpy as np
import shapely

from turnwright.maps.artwork import Artwork, Ring


def rings(artwork: Artwork) -> list[tuple[Ring, ...]]:
    """For each star, its Voronoi cell, out to a little less than the usual way to a neighbour."""
    if not artwork.regions:
        return []
    side = max(artwork.width, artwork.height)
    spots, spot_of = np.unique([region.anchor for region in artwork.regions], axis=0, return_inverse=True)
    stars = shapely.points(spots)
    gaps = shapely.STRtree(stars).query_nearest(stars, exclusive=True, return_distance=True)[1]
    reach = min(0.8 * float(np.median(gaps)), side / 9) if len(gaps) else side / 9
    far = side * np.array([(-9, -9), (9, -9), (9, 9), (-9, 9)])  # so that every star's cell is closed
    diagram = shapely.voronoi_polygons(shapely.multipoints(np.concatenate([spots, far])), ordered=True)
    discs = shapely.buffer(stars, max(reach, 2), quad_segs=8 if len(stars) < 1_000 else 3)
    cells = shapely.intersection(shapely.get_parts(diagram)[: len(stars)], discs)
    shapes = [
        tuple(np.rint(shapely.get_coordinates(cell)[:-1]).astype(int).ravel().tolist()) for cell in cells
    ]
    return [(shapes[spot],) for spot in spot_of.ravel()]
