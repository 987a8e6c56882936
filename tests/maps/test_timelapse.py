import io

import numpy as np
import pytest
from PIL import Image, ImageSequence

from tests.maps.scenes import row
from turnwright.common.problems import Refusal
from turnwright.maps.drawing import to_png, write_gif
from turnwright.maps.scene import ForceMarker


def test_each_frame_is_its_scenes_picture_though_the_legend_and_the_map_change():
    turns = [
        row("Ash", "Birch", subtitle="1", owners={"Ash": "West"}),
        row(
            "Ash", "Birch", subtitle="2", owners={"Ash": "East"}, forces=(ForceMarker("East", "A", "Ash", 1),)
        ),
        row("Ash", "Birch", "Cedar", subtitle="3", owners={"Cedar": "West"}),
    ]
    file = io.BytesIO()
    write_gif(iter(turns), file, size=300, milliseconds=500)
    gif = Image.open(io.BytesIO(file.getvalue()))
    frames = [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]
    assert [duration for _, duration in frames] == [500, 500, 500, 1_500]  # it lingers on the last
    for (frame, _), turn in zip(frames, [*turns, turns[-1]], strict=True):
        still = Image.open(io.BytesIO(to_png(*turn, size=300))).convert("RGB")
        whole = Image.new("RGB", gif.size, still.getpixel((0, 0)))
        whole.paste(still)
        assert still.height <= gif.height
        assert np.abs(np.asarray(frame, dtype=int) - np.asarray(whole)).max() < 64  # a GIF has 256 colours


def test_a_time_lapse_of_nothing_is_refused():
    with pytest.raises(Refusal, match="no map"):
        write_gif([], io.BytesIO())
