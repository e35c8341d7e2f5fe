from django import template

from shop.brand import current_brand

register = template.Library()
register.simple_tag(current_brand)
