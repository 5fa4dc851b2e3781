"""cs5png, under the other name that the lab has used for it."""

from cs5png import PNGImage, getRGB, getWH, saveRGB
