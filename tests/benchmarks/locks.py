"""The longest hold of SQLite's write lock on each path that writes or deletes much. The target is 0.25 s."""

from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import override_settings
from django.utils import timezone

from armybuilder.hosting.tidying import tidy
from armybuilder.lists.models import ArmyList, ListVersion
from catalog.models import Book, Game
from catalog.write_lock import insert_in_steps
from tests.benchmarks.site import browser, upload
from tests.benchmarks.timing import ms
from tests.catalog.books.made_pdfs import long_book
from tests.catalog.editor.big_changes import each_change
from tests.hosting.forms import Form
from tests.hosting.locks import holds
from tests.shared import CURRENT, LISTS

UNITS, BOOK_PAGES, VERSIONS = 1000, 100, 5000
AT_ONCE = {"default": {"BACKEND": "django_tasks.backends.immediate.ImmediateBackend"}}


def run():
    for name, seen in each_change(browser(zipped=False), UNITS, holds):
        report(name, seen)
    with override_settings(TASKS=AT_ONCE):
        book()
        community_data()
    lists()


def report(name, seen):
    wall, cpu = max(each.seconds for each in seen), max(each.cpu for each in seen)
    print(f"{name}: the longest of {len(seen):,} locks {ms(wall)}, and the most CPU {ms(cpu)}", flush=True)


def post(name, client, address, fields=None):
    with holds() as seen:
        assert client.post(address, fields).status_code in (200, 302)
    report(name, seen)


def book():
    client = browser(zipped=False)
    form = Form(client, "/editor/book/", "Read", title="Long book", text=long_book(BOOK_PAGES), game="new")
    post(f"reading a book of {BOOK_PAGES} pages", client, form.address, form.fields)
    review = Book.objects.get(title="Long book").get_absolute_url()
    for name, button in (("accepting", "all"), ("taking back", "take-back"), ("closing", "forget")):
        post(f"{name} all of it", client, review, {button: 1})


def community_data():
    client, path = browser(), CURRENT / "games" / "wh40k-10e.zip"
    post(
        f"importing {path.name}",
        client,
        "/import/",
        {"files": SimpleUploadedFile(path.name, path.read_bytes())},
    )
    post("deleting it", client, f"/editor/games/{Game.objects.latest('pk').handle}/delete/")


def lists():
    client = browser()
    first, second, _ = (with_long_history(client) for _ in range(3))
    client.post(f"{first.get_absolute_url()}delete/")
    post(
        f"deleting a list of {VERSIONS:,} versions from the bin",
        client,
        f"{first.get_absolute_url()}destroy/",
    )
    ArmyList.objects.filter(pk=second.pk).update(deleted_at=timezone.now() - timedelta(days=31))
    with holds() as seen:
        assert tidy()["Lists from expired bins"] == 1
    report("tidying another", seen)
    post("deleting the account that has a third", client, "/accounts/delete/")


def with_long_history(client):
    army_list = upload(client, LISTS / "mixed-troop.yaml")
    same = {"army_list": army_list, "revision": army_list.revision, "choices": army_list.newest().choices}
    insert_in_steps([ListVersion(number=number, **same) for number in range(2, VERSIONS + 1)])
    return army_list
