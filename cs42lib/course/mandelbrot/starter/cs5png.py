"""Draw a picture a pixel at a time, as the lab does. It needs Pillow: pip install pillow"""

from PIL import Image, ImageOps

WHITE, BLACK = (255, 255, 255), (0, 0, 0)


class PNGImage:
    """A white picture to draw on. Row 0 is at the bottom, as y = 0 is on a graph."""

    def __init__(self, width, height):
        self.width, self.height = width, height
        self.image_data = [[WHITE] * width for _ in range(height)]
        self.warned = False

    def plotPoint(self, col, row, rgb=BLACK):
        """Colour one pixel. rgb is (red, green, blue), each from 0 to 255."""
        if len(rgb) != 3:
            raise ValueError(f"A colour is (red, green, blue), not {rgb!r}.")
        if 0 <= col < self.width and 0 <= row < self.height:
            self.image_data[row][col] = rgb
        elif not self.warned:
            self.warned = True
            print(f"cs5png: column {col}, row {row} is outside the picture. Others may be too.")

    def saveFile(self, filename="test.png"):
        """Write the picture to a PNG file."""
        saveRGB(self.image_data[::-1], filename)


def saveRGB(pixels, filename="out.png"):
    """Write rows of (red, green, blue), the top one first, to a PNG file."""
    image = Image.new("RGB", getWH(pixels))
    image.putdata([(int(r), int(g), int(b)) for row in pixels for r, g, b in row])
    image.save(filename, "PNG")


def getRGB(filename="in.png"):
    """A photo as pixels[row][col], each (red, green, blue). The top row is first."""
    with Image.open(filename) as file:
        image = ImageOps.exif_transpose(file).convert("RGB")
    pixels = image.load()
    return [[pixels[col, row] for col in range(image.width)] for row in range(image.height)]


def getWH(pixels):
    """The width and the height of what getRGB returns."""
    return len(pixels[0]), len(pixels)
