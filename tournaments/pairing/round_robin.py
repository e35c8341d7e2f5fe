from collections.abc import Sequence


def round_robin(entries: Sequence[int]) -> list[list[tuple[int, ...]]]:
    """Return each round's tables in turn order, by the circle method. A table of one is a bye."""
    if len(entries) < 2:
        return []
    circle = len(entries) - 1 + len(entries) % 2
    hub = tuple(entries[circle:])
    rounds = []
    for number in range(circle):
        tables: list[tuple[int, ...]] = []
        for step in range(1, circle // 2 + 1):
            ahead, behind = entries[(number + step) % circle], entries[(number - step) % circle]
            tables.append((ahead, behind) if step % 2 else (behind, ahead))
        tables.append((entries[number], *hub) if number % 2 else (*hub, entries[number]))
        rounds.append(tables)
    return rounds
