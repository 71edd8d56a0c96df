from django import template

from campaigns.people import links

register = template.Library()
register.filter("absolute", links.absolute)
