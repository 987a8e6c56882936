"""A small game on a small map: Ash, Birch, Cedar and Dale, in a row."""

import io
import json

from PIL import Image

NAMES = ("Ash", "Birch", "Cedar", "Dale")
RULES = 'system = "homebrew"\nstocks = ["gold"]\nitems.Army.mob = { type = "Infantry" }\n'
WEST = 'name = "West"\nhome = "Ash"\nplaces = ["Ash"]\nforces.Vanguard.batches = { Army = 1 }\n'
EAST = 'name = "East"\nhome = "Dale"\nplaces = ["Dale"]\nforces.Guard.batches = { Army = 1 }\n'
PINS = [{"name": name, "x": 100 * index + 50, "y": 50} for index, name in enumerate(NAMES)]


def geojson(**owners):
    def square(x, name):
        ring = [[x, 0], [x + 1, 0], [x + 1, 1], [x, 1], [x, 0]]
        properties = {"name": name, "POP": x + 1, "owner": owners.get(name)}
        return {
            "type": "Feature",
            "properties": properties,
            "geometry": {"type": "Polygon", "coordinates": [ring]},
        }

    return json.dumps({"type": "FeatureCollection", "features": [square(*each) for each in enumerate(NAMES)]})


def painting():
    picture, file = Image.new("RGB", (400, 100)), io.BytesIO()
    for index, colour in enumerate(("#d9a066", "#99e550", "#d77bba", "#fbf236")):
        picture.paste(colour, (100 * index, 0, 100 * index + 100, 100))
    picture.save(file, "PNG")
    return file.getvalue()
