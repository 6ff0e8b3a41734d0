"""Kinds of job for the tests."""

from datetime import timedelta

from catalog.formats.bad_input import BadInputError
from catalog.jobs.work import Work


class Printing(Work):
    def run(self):
        return self.keep_file(b"x" * self.job.arguments["size"], "sheets.pdf")


class Echo(Work):
    every = timedelta(days=1)

    def run(self):
        self.progress(0.5, "Echoing")
        if cause := self.job.arguments.get("refuse"):
            raise BadInputError(cause)
        return {"files": [[name, len(data)] for name, data in self.files()], **self.job.arguments}
