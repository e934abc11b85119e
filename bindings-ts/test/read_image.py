"""Prints an image file as JSON, as the OpenEXR, libpng and libjpeg inside Mitsuba read it."""

import json
import sys

import mitsuba as mi
import numpy as np

mi.set_variant("scalar_rgb")
bitmap = mi.Bitmap(sys.argv[1])
samples = np.array(bitmap).reshape(-1, bitmap.channel_count())
channels = {field.name: samples[:, index].tolist() for index, field in enumerate(bitmap.struct_())}
metadata = bitmap.metadata()
print(json.dumps({"channels": channels, "attributes": {key: str(value) for key, value in metadata.items()}}))
