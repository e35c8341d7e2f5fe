from collections.abc import Sequence


def join_names(names: Sequence[str], most: int = 20, separator: str = "; ") -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return separator.join(names[:most]) + more
