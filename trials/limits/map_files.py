"""Maps' files of a given size."""

import io
import json
import math

from PIL import Image, ImageDraw

from turnwright.common import limits


def geojson(points: int = 4) -> bytes:
    """Round islands, with so many points in all."""
    count = max(points // 1000, 1)
    features = []
    for number in range(count):
        corners = points // count + (number < points % count) - 1
        angles = (math.tau * (corner % corners) / corners for corner in range(corners + 1))
        x, y = 300 * (number % 50), 300 * (number // 50)
        ring = [[round(x + 100 * math.cos(each), 3), round(y + 100 * math.sin(each), 3)] for each in angles]
        features.append({"geometry": {"type": "Polygon", "coordinates": [ring]}})
    return json.dumps({"features": features}).encode()


def squares(count: int) -> bytes:
    """So many places, in rows, each bordering those around it."""
    features = []
    for number in range(count):
        y, x = divmod(number, math.isqrt(count))
        corners = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]
        ring = [[10 * (x + across), 10 * (y + up)] for across, up in corners]
        features.append({"geometry": {"type": "Polygon", "coordinates": [ring]}})
    return json.dumps({"features": features}).encode()


def picture(pixels: int) -> bytes:
    """A grid of lines, with at least so many pixels."""
    height = math.isqrt(limits.MAP_PIXELS // 2)
    image = Image.new("L", (-(-pixels // height), height), "white")
    pen = ImageDraw.Draw(image)
    for at in range(100, image.width, 100):
        pen.line([(at, 0), (at, height)], "black")
        pen.line([(0, at), (image.width, at)], "black")
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
