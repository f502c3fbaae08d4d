"""A tiny picture and a tiny Universal VTT map."""

import base64
import io

from PIL import Image


def encoded(image, kind="PNG", **options):
    data = io.BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def at(x, y):
    return {"x": x, "y": y}


RED = Image.new("RGB", (60, 40), "red")
CRYPT = {
    "resolution": {"map_origin": at(10, 20), "map_size": at(6, 4), "pixels_per_grid": 10},
    "line_of_sight": [[at(13, 10), at(13, 22)], [at(50, 50), at(60, 50)], []],
    "portals": [{"bounds": [at(13, 22), at(13, 23)], "closed": True}],
    "image": base64.b64encode(encoded(RED)).decode(),
}
