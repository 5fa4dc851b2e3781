def mult(c, n):
    total = 0
    for _ in range(n):
        total += c
    return total


def update(c, n):
    z = 0
    for _ in range(n):
        z = z**2 + c
    return z


def inMSet(c, n):
    z = 0
    for _step in range(n):
        z = z * z + c
        if abs(z) > 2:
            return False
    return True


def scale(pix, pixMax, floatMin, floatMax):
    return floatMin + (floatMax - floatMin) * pix / pixMax


def mset(width, height, n):
    return [
        [inMSet(scale(x, width, -2, 1) + scale(y, height, -1, 1) * 1j, n) for x in range(width)]
        for y in range(height)
    ]
