"""Each visitor's share of the queue of jobs, and the files that jobs make."""

from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from catalog.jobs import starting, upkeep
from catalog.jobs.models import FilePart, Job
from catalog.jobs.starters import asked_from
from catalog.jobs.starting import start
from tests.jobs.kinds import Echo, Printing


def test_new_guests_from_one_address_cannot_fill_the_queue(site, queued, monkeypatch):
    monkeypatch.setattr(starting, "MOST_JOBS_OF_AN_ADDRESS", 2)

    def upload(address):
        return Client(REMOTE_ADDR=address).post("/import/", {"files": SimpleUploadedFile("a.cat", b"x")})

    *taken, refused = (upload("192.0.2.1") for _ in range(3))
    assert [each.status_code for each in (*taken, refused, upload("192.0.2.2"))] == [302, 302, 503, 302]
    assert refused["Retry-After"] == "60"
    assert "too much work waiting from your network" in refused.text


def test_an_addresss_second_job_goes_behind_everyones_first(db, queued):
    for title in ("a1", "a2", "a3", "b1", "b2", "c1"):
        with asked_from(title[0]):
            start(Echo, title)
    order = [Job.objects.get(pk=task.args_kwargs["args"][0]).title for task in DBTaskResult.objects.ready()]
    assert order == ["a1", "b1", "c1", "a2", "b2", "a3"]


def test_a_jobs_file_is_its_owners_for_an_hour(guest, stranger):
    size = FilePart.SIZE + 1
    address = start(Printing, "Sheets", {"size": size}, guest.player.pk).get_absolute_url()
    upkeep.forget_old_jobs()
    assert f'href="{address}?download"' in guest.get(address).text
    download = guest.get(f"{address}?download")
    assert (download.getvalue(), download["Content-Type"]) == (b"x" * size, "application/pdf")
    assert stranger.get(f"{address}?download").status_code == 404

    Job.objects.update(finished_at=timezone.now() - timedelta(minutes=61))
    upkeep.forget_old_jobs()
    assert "no longer kept" in guest.get(f"{address}?download", follow=True).text
    assert not FilePart.objects.exists()


def test_a_player_has_only_the_last_three_files(guest):
    jobs = [start(Printing, "Sheets", {"size": 1}, guest.player.pk) for _ in range(5)]
    assert [job.parts.exists() for job in jobs] == [False, False, True, True, True]
