from django import template

register = template.Library()


@register.filter
def percent(chance: float) -> str:
    return f"{chance:.2%}"
