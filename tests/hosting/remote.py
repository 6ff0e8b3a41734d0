"""A guest who reaches a real server on loopback."""

import secrets
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode

from armybuilder.accounts.visitors import COOKIE


class RemoteGuest:
    def __init__(self):
        self.cookie, self.csrf = secrets.token_urlsafe(32), secrets.token_hex(16)

    def ask(self, port, path, form=None, headers=()):
        """The response, with its body as `data`."""
        sent = {
            "Cookie": f"{COOKIE}={self.cookie}; csrftoken={self.csrf}",
            "X-CSRFToken": self.csrf,
            "Content-Type": "application/x-www-form-urlencoded",
            **dict(headers),
        }
        body = urlencode(form) if isinstance(form, dict) else form
        with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
            connection.request("GET" if form is None else "POST", path, body, sent)
            response = connection.getresponse()
            response.data = response.read()
        return response

    def open_list(self, port, text):
        """The new list's path."""
        response = self.ask(port, "/lists/import/", {"text": text})
        assert response.status == 302, response.data
        return response.headers["Location"]
