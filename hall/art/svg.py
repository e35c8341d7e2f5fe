"""The square that every picture is drawn in. Any crop keeps x 50 to 350, and y 67 to 333."""

from hall.art.icons import SIZE

SIDE = 400
WIDENED = "matrix(1.25 0 0 1 -50 0)"


def document(*parts: str) -> str:
    size = f'width="{SIDE}" height="{SIDE}" viewBox="0 0 {SIDE} {SIDE}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{"".join(parts)}</svg>'


def wide_document(*parts: str) -> str:
    """Return the band of the square that any crop keeps, with `WIDENED` filling its width."""
    return tag("svg", *parts, xmlns="http://www.w3.org/2000/svg", viewBox="-50 66 500 268")


def tag(name: str, *children: str, **attributes: str | float) -> str:
    """Write an element. Nothing is escaped, so no value may come from a user."""
    written = "".join(
        f' {key.replace("_", "-")}="{round(value, 2) if isinstance(value, float) else value}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def backdrop(fill: str) -> str:
    return tag("rect", width=SIDE, height=SIDE, fill=fill)


def placed(x: float, y: float, size: float, *, mirrored: bool = False, upright: bool = True) -> str:
    """Return the transform that centres an icon on a point."""
    down = size / SIZE * (1 if upright else -1)
    across = -down if mirrored else down
    corner = f"{x - across * SIZE / 2:.1f} {y - down * SIZE / 2:.1f}"
    return f"matrix({across:.3f} 0 0 {down:.3f} {corner})"
