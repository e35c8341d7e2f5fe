from django.conf import settings

from files.discord import escape, fit_message
from hall.right_to_left import isolate
from shop.brand import current_brand
from tournaments.sharing.results import SharedPlace, SharedResults

#: More than any message can hold.
_MOST_PLACES = 250
_REMARKS = {"champion": " 🏆", "disqualified": " (disqualified)", "": ""}


def discord_text(results: SharedResults) -> str:
    """Return one message. It links to the event only if the hall is on the internet."""
    event, shop = results.event, current_brand().name
    about = " · ".join(filter(None, [typed(shop), results.about]))
    link = settings.PUBLIC_URL and f"{settings.PUBLIC_URL}{event.get_absolute_url()}"

    def foot(shown: int) -> str:
        more = len(results.rows) - shown
        return "\n".join(filter(None, [f"… and {more:,} more" if more else "", link]))

    head = f"**{typed(event.name)}**\n{about}\n\n__{results.heading}__"
    return fit_message(head, [_line(place) for place in results.places(_MOST_PLACES)], foot)


def _line(row: SharedPlace) -> str:
    # A bare "3." would begin a list, which Discord numbers by itself, even where places are shared.
    score = row.points and f" · {row.points} · {row.record}"
    return f"**{row.place}.** {typed(row.name)}{_REMARKS[row.remark]}{score}"


def typed(text: str) -> str:
    return isolate(escape(text))
