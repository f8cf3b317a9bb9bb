"""The same shapes for every scene of ours. `rows` gives x, y, a size and a colour for each."""


def rectangles(canvas, rows, image=None):
    for x, y, size, color in rows:
        canvas.rect(x, y, size, size, color)


def circles(canvas, rows, image=None):
    for x, y, size, color in rows:
        canvas.circle(x, y, size // 2, color)


def lines(canvas, rows, image=None):
    for x, y, size, color in rows:
        canvas.line(x, y, x + 30, y + size, color)


def polygons(canvas, rows, image=None):
    for x, y, size, color in rows:
        canvas.polygon([(x, y), (x + size, y + 4), (x + 8, y + 8), (x + 4, y + size)], color)
