from django import template

from accounts.models import Player
from stories.played import matches_of
from stories.records import HeadToHead, head_to_head

register = template.Library()


@register.simple_tag
def opponents_of(player: Player) -> list[HeadToHead]:
    return head_to_head(matches_of(player))
