from django import template

from armybuilder.events.entering.standing import standing_of

register = template.Library()
register.simple_tag(standing_of)
