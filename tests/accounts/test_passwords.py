import re
import socketserver
import threading

import pytest
from django.test import Client

from tests.accounts.conftest import PASSWORD, signed_in
from tests.accounts.test_signing import fail_ten_times, is_signed_in, sign_in, sign_up
from tests.factories import PlayerFactory

NEW = {"new_password1": "another long one", "new_password2": "another long one"}


def test_changing_the_password_needs_the_old_one_and_signs_other_devices_out(member):
    tablet = signed_in(member.player)
    assert "incorrectly" in member.post("/accounts/password/", {"old_password": "wrong", **NEW}).text
    member.post("/accounts/password/", {"old_password": PASSWORD, **NEW})
    assert member.get("/accounts/").status_code == 200
    assert tablet.get("/accounts/").status_code == 302
    assert sign_in(Client(), password="another long one").status_code == 302


def test_a_reset_link_works_once_and_lifts_a_lockout(client, member, sends_email, mailoutbox):
    fail_ten_times()
    client.post("/accounts/reset/", {"email": "MARTA@example.com"}, HTTP_HOST="localhost")
    [mail] = mailoutbox
    assert mail.to == ["marta@example.com"]
    assert "Your username is Marta." in mail.body
    [path] = re.findall(r"https://lists\.example\.org(/\S+)", mail.body)

    client.post(client.get(path).url, NEW)
    assert is_signed_in(client)
    assert sign_in(Client(), password="another long one").status_code == 302
    assert "used already" in Client().get(path).text


def test_a_reset_does_not_tell_whether_an_address_has_an_account(client, member, sends_email, mailoutbox):
    assert "a link is on its way" in client.post("/accounts/reset/", {"email": "no@example.com"}).text
    assert mailoutbox == []


def test_a_site_without_smtp_asks_for_no_email_and_says_whom_to_ask(client, member, mailoutbox):
    assert 'name="email"' not in client.get("/accounts/sign-up/").text
    assert "sends no email" in client.post("/accounts/reset/", {"email": "marta@example.com"}).text
    assert mailoutbox == []


def test_an_email_is_optional_and_changing_it_needs_the_password(client, site, sends_email):
    assert sign_up(client).status_code == 302
    assert "Add an email" in client.get("/accounts/").text
    assert (
        "not your password"
        in client.post("/accounts/email/", {"email": "p@example.com", "password": "x"}).text
    )
    assert "p@example.com" not in client.get("/accounts/").text
    client.post("/accounts/email/", {"email": "p@example.com", "password": PASSWORD})
    assert "p@example.com" in client.get("/accounts/").text


def test_a_reset_ignores_the_case_of_any_letter_in_the_address(client, site, sends_email, mailoutbox):
    PlayerFactory(email="marta@MÜNCHEN.example")
    client.post("/accounts/reset/", {"email": "Marta@münchen.example"})
    assert [mail.to for mail in mailoutbox] == [["marta@MÜNCHEN.example"]]


class MailServer(socketserver.StreamRequestHandler):
    """Refuses the one command that its server names."""

    def handle(self):
        if self.server.refuses == b"hang up":
            return
        self.wfile.write(b"220 Ready\r\n")
        for line in self.rfile:
            command = line[:4].upper()
            if command == b"DATA":
                self.wfile.write(b"354 Go on\r\n")
                self.server.messages.append(b"".join(iter(self.rfile.readline, b".\r\n")))
            self.wfile.write(b"550 No\r\n" if command == self.server.refuses else b"250 OK\r\n")


@pytest.fixture
def mail_server(settings, sends_email):
    with socketserver.TCPServer(("127.0.0.1", 0), MailServer) as server:
        server.refuses, server.messages = None, []
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("refuses", [b"hang up", b"MAIL", b"RCPT"])
def test_failing_mail_is_reported_alike_for_every_address(client, member, mail_server, refuses):
    mail_server.refuses = refuses
    for address in ("marta@example.com", "nobody@example.com"):
        response = client.post("/accounts/reset/", {"email": address})
        assert (response.status_code, response["Retry-After"]) == (503, "300")
        assert "mail is failing" in response.text
        assert "on its way" not in response.text


def test_a_mail_server_that_works_gets_one_message_and_none_for_a_stranger(client, member, mail_server):
    for address in ("marta@example.com", "nobody@example.com"):
        assert "on its way" in client.post("/accounts/reset/", {"email": address}).text
    [message] = mail_server.messages
    assert b"Your username is Marta." in message
