import io
import re
import sys
from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from armybuilder.accounts import belongings
from armybuilder.accounts.archive.restoring import Restore
from armybuilder.events.jobs import Download, Trial
from armybuilder.hosting.tidying import tidy
from catalog.editor.views.book_reading import BookReading
from catalog.jobs import starting, upkeep
from catalog.jobs.models import FilePart, Job
from catalog.jobs.starting import start
from catalog.jobs.work import TakenAwayError
from catalog.models import Game
from catalog.views.uploads import Upload
from tests.battlescribe_xml import repository
from tests.catalog.battlescribe.games import sample_files
from tests.jobs.kinds import Echo

HTMX = {"HX-Request": "true"}


def test_a_job_gets_its_arguments_and_files_which_then_go(db):
    files = [ContentFile(b"x" * (2**20 + 1), "a"), ContentFile(b"", "a"), ContentFile(b"xy", "b")]
    job = start(Echo, "Echo", {"word": "hello"}, files=files)
    assert (job.state, job.percent) == ("done", 100)
    assert job.result == {"word": "hello", "files": [["a", 2**20 + 1], ["a", 0], ["b", 2]]}
    assert not FilePart.objects.exists()


def test_a_subject_has_one_unfinished_job(db, queued):
    first = start(Echo, "Echo", {"refuse": "No."}, subject="one")
    assert start(Echo, "Echo", subject="one") == first != start(Echo, "Echo", subject="two")
    queued()
    assert sorted(Job.objects.values_list("state", "error")) == [("done", ""), ("failed", "No.")]
    assert start(Echo, "Echo", subject="one") != first


def test_only_its_owner_sees_a_job_and_finds_it_again(guest, stranger, client, queued):
    sent = {"files": SimpleUploadedFile(*repository(sample_files()))}
    address = guest.post(reverse("catalog:import"), sent).url
    assert "<progress" in guest.get(address).text
    assert "<html" not in guest.get(address, headers=HTMX).text
    for _ in ("waiting", "done"):
        assert [each.get(address).status_code for each in (guest, stranger, client)] == [200, 404, 404]
        for page in (reverse("catalog:import"), reverse("editor:mine")):
            assert [address in each.get(page).text for each in (guest, stranger)] == [True, False]
        queued()
    assert guest.get(address, headers=HTMX)["HX-Refresh"] == "true"
    assert "Imported as revision" in guest.get(address).text


@pytest.mark.parametrize(
    ("kind", "named"),
    [
        (Upload, "/editor/"),
        (BookReading, "/editor/"),
        (Restore, "/accounts/restore/"),
        (Download, None),
        (Trial, None),
    ],
)
def test_a_jobs_page_names_the_page_that_lists_it(guest, queued, kind, named):
    address = start(kind, "Some work", owner_id=guest.player.pk).get_absolute_url()
    found = re.search('You will find it under <a href="([^"]+)"', guest.get(address).text)
    assert (found and found[1]) == named
    assert [page for page in ("/editor/", "/accounts/restore/") if address in guest.get(page).text] == [
        named
    ] * bool(named)


def test_a_guest_who_signs_up_meanwhile_gets_the_game_in_their_account(guest, queued):
    address = guest.post(
        reverse("catalog:import"), {"files": SimpleUploadedFile(*repository(sample_files()))}
    ).url
    password = "a long enough password"
    guest.post(
        reverse("accounts:sign-up"), {"username": "marta", "password1": password, "password2": password}
    )
    queued()
    assert Game.objects.get(origin="battlescribe").owner.username == "marta"
    assert "Imported as revision" in guest.get(address).text


def test_a_deleted_players_jobs_and_files_go_with_them(guest, queued):
    guest.post(reverse("catalog:import"), {"files": SimpleUploadedFile(*repository(sample_files()))})
    belongings.remove(guest.player)
    queued()
    assert (Job.objects.count(), FilePart.objects.count()) == (0, 0)
    assert not Game.objects.filter(origin="battlescribe")


def test_pages_that_cannot_be_read_come_back_in_their_form(guest, queued):
    sent = {"game": "new", "text": "Only some prose.", "title": "My notes"}
    address = guest.post(reverse("editor:read-book"), sent).url
    queued()
    page = guest.get(address).text
    assert all(words in page for words in ("Nothing was read", "Only some prose.", 'value="My notes"'))


@pytest.mark.parametrize(
    ("limit", "most", "cause"),
    [
        ("MOST_OWN_JOBS", 1, "uploads in hand, which is the most"),
        ("MOST_OWN_BYTES", 15, "may come to at most"),
        ("MOST_JOBS", 1, "too much work waiting"),
        ("MOST_BYTES", 15, "too much work waiting"),
    ],
)
def test_only_so_much_may_wait(guest, queued, monkeypatch, limit, most, cause):
    def send():
        return guest.post(reverse("catalog:import"), {"files": SimpleUploadedFile("a.cat", b"0123456789")})

    monkeypatch.setattr(starting, limit, most)
    assert send().status_code == 302
    assert cause in send().text
    assert FilePart.objects.count() == 1
    queued()
    assert send().status_code == 302


def fall_silent(job, **changes):
    Job.objects.filter(pk=job.pk).update(heard_at=timezone.now() - timedelta(minutes=2), **changes)


def test_a_job_whose_worker_falls_silent_is_tried_again_and_at_last_reported(site, client, queued):
    job = start(Echo, "Echo", files=[ContentFile(b"x", "a")])
    for tries, words in (
        (1, "will start this again"),
        (2, "will start this again"),
        (3, "each of the 3 times"),
    ):
        fall_silent(job, state="running", tries=tries)
        client.get(job.get_absolute_url())
        assert words in client.get(job.get_absolute_url()).text
    assert not FilePart.objects.exists()


def test_a_worker_that_was_taken_for_dead_saves_nothing(db, queued):
    job = start(Echo, "Echo")
    fall_silent(job, state="running", worker="slow")
    slow = Echo(Job.objects.get())
    upkeep.rescue_abandoned()
    Job.objects.update(state="running", worker="another")
    with pytest.raises(TakenAwayError):
        slow.finish({})


def test_a_job_that_lost_its_task_is_queued_again_and_one_that_lost_files_says_so(db, queued):
    job = start(Echo, "Echo", files=[ContentFile(b"x", "a")])
    DBTaskResult.objects.all().delete()
    FilePart.objects.all().delete()
    fall_silent(job)
    upkeep.rescue_abandoned()
    upkeep.rescue_abandoned()
    assert DBTaskResult.objects.count() == 1
    queued()
    assert "Send them again" in Job.objects.get().error


def test_a_job_that_nobody_takes_says_so_and_is_given_up_in_the_end(site, client, queued):
    job = start(Echo, "Echo")
    assert "should have begun" not in client.get(job.get_absolute_url()).text
    fall_silent(job)
    assert "should have begun" in client.get(job.get_absolute_url()).text
    Job.objects.update(heard_at=timezone.now() - timedelta(hours=7))
    tidy()
    assert "never got to this" in client.get(job.get_absolute_url()).text
    Job.objects.update(finished_at=timezone.now() - timedelta(days=8))
    assert tidy()["Finished jobs"] == 1


def test_a_repeated_job_is_started_once_in_its_period(db, settings):
    settings.REPEATED_JOBS = [Echo.path()]
    for hours, count in ((0, 1), (23, 1), (25, 2)):
        Job.objects.update(created_at=timezone.now() - timedelta(hours=hours))
        upkeep.start_repeated()
        assert Job.objects.count() == count


def test_a_command_shows_a_bar_on_a_terminal_and_plain_lines_elsewhere(program, tmp_path, monkeypatch):
    name, data = repository(sample_files())
    (path := tmp_path / name).write_bytes(data)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", terminal := io.StringIO())
        terminal.isatty = lambda: True
        assert program("import", path).returncode == 0
    assert re.search(r"\r *[1-9]\d% \|.*Reading Lowlanders", terminal.getvalue())
    assert "\n" not in terminal.getvalue()
    assert program("import", path).stderr == f"Unpacking {path}…\nSaving…\n"
