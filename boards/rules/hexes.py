"""The board's geometry, worked out once. A hex is its axial coordinates as text: `"2,-1"`."""

from collections.abc import Collection, Iterable

Hex = str

RADIUS = 6
PIECES = 8
_DIRECTIONS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
_FIRST_AREA = ((6, 0), (6, -1), (6, -2), (5, 1), (4, 2), (5, 0), (5, -1), (4, 1))


def hex_at(q: int, r: int) -> Hex:
    return f"{q},{r}"


def shown(at: Hex) -> str:
    return f"({at})"


def _span(q: int, r: int) -> int:
    return max(abs(q), abs(r), abs(q + r))


def _turned(q: int, r: int, seats: int) -> Hex:
    return _turned(-r, q + r, seats - 1) if seats else hex_at(q, r)


_AXIS = range(-RADIUS, RADIUS + 1)
COORDINATES = {hex_at(q, r): (q, r) for r in _AXIS for q in _AXIS if _span(q, r) <= RADIUS}
RING = {at: _span(q, r) for at, (q, r) in COORDINATES.items()}
AREAS = tuple(tuple(_turned(q, r, area) for q, r in _FIRST_AREA) for area in range(6))
AREA_OF = {at: area for area, hexes in enumerate(AREAS) for at in hexes}
FIELD = frozenset(COORDINATES) - frozenset(AREA_OF)
HASHED = ("0,0", "1,0", "0,1", "-1,0", "0,-1")
AREAS_USED = {3: (0, 2, 4), 4: (0, 1, 3, 4), 5: (0, 1, 2, 3, 4), 6: (0, 1, 2, 3, 4, 5)}


def goal_of(area: int) -> int:
    return (area + 3) % 6


def apart(one: Hex, other: Hex) -> int:
    (q, r), (other_q, other_r) = COORDINATES[one], COORDINATES[other]
    return _span(q - other_q, r - other_r)


def _rays(q: int, r: int) -> Iterable[tuple[Hex, ...]]:
    for dq, dr in _DIRECTIONS:
        line = (hex_at(q + dq * length, r + dr * length) for length in (1, 2, 3))
        if ray := tuple(at for at in line if at in COORDINATES):
            yield ray


RAYS = {at: tuple(_rays(q, r)) for at, (q, r) in COORDINATES.items()}
"""From each hex, the straight lines of up to three hexes: as far as any one move can reach."""
NEIGHBOURS = {at: tuple(ray[0] for ray in rays) for at, rays in RAYS.items()}
LINES = {at: {end: ray for ray in rays for end in ray} for at, rays in RAYS.items()}


def distances(area: int, blocked: Collection[Hex] = ()) -> dict[Hex, int]:
    """Moves to the goal for a piece from `area`, from each hex that has a way there."""
    found = dict.fromkeys(AREAS[goal_of(area)], 0)
    queue = list(found)
    for at in queue:
        here = AREA_OF.get(at, area)
        for near in NEIGHBOURS[at]:
            # A piece in a third party's area may walk out of it, and no route leads into one.
            leads_here = here in (area, goal_of(area), AREA_OF.get(near))
            if leads_here and near not in found and near not in blocked:
                found[near] = found[at] + 1
                queue.append(near)
    return found


TO_GO = tuple(distances(area) for area in range(6))
FRONT_FIRST = tuple(tuple(sorted(AREAS[area], key=TO_GO[area].__getitem__)) for area in range(6))
CENTRE_FIRST = tuple(sorted(COORDINATES, key=lambda at: (at not in HASHED, at not in FIELD, RING[at])))
