"""Army book pages that have been read, and wait for their author's review."""

import secrets

from django.db import models
from django.urls import reverse

from catalog.models.games import Game


def new_batch() -> str:
    return f"book-{secrets.token_hex(8)}"


class Book(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="books")
    title = models.CharField(max_length=200)  # The source that its entries are credited to.
    batch = models.CharField(max_length=40, default=new_batch)  # What the draft's history knows its steps by.
    left_out = models.JSONField(default=list)
    skipped_lines = models.PositiveIntegerField(default=0)
    read_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("editor:book", args=[self.game.handle, self.pk])


class BookEntry(models.Model):
    book = models.ForeignKey(Book, models.CASCADE, related_name="entries")
    part = models.CharField(max_length=20)  # Of a pack.
    name = models.CharField(max_length=120)
    has_doubts = models.BooleanField()
    # Its id in the draft, once accepted. Undo can take it out of the draft again.
    accepted_as = models.CharField(max_length=80, blank=True)
    data = models.TextField()  # The entry, with its lines and doubts, as JSON.

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name
