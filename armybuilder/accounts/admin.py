from django.contrib import admin
from django.contrib.auth.admin import UserAdmin

from armybuilder.accounts.models import Player

admin.site.register(Player, UserAdmin)
