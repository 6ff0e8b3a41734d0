"""The real server, behind what a proxy would send it."""

import email
import re
import socketserver
import threading

import pytest

from tests.hosting.conftest import ON_POSIX, sqlite_only
from tests.hosting.remote import RemoteGuest
from tests.shared import LISTS

pytestmark = [sqlite_only, pytest.mark.slow]
SITE = "https://lists.example.org"
PROXIED = {
    "Host": "lists.example.org",
    "Origin": SITE,
    "X-Forwarded-Proto": "https",
    "X-Forwarded-For": "198.51.100.1, 192.0.2.7",
}


class MailSink(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                self.server.mail = email.message_from_bytes(b"".join(iter(self.rfile.readline, b".\r\n")))
            self.wfile.write(b"250 ok\r\n")


def test_behind_a_proxy_the_site_is_https_only_and_sends_reset_emails(new_site):
    site, guest = new_site(), RemoteGuest()
    with socketserver.TCPServer(("127.0.0.1", 0), MailSink) as sink:
        threading.Thread(target=sink.serve_forever, daemon=True).start()
        smtp = f"smtp://127.0.0.1:{sink.server_address[1]}"
        port = site.serve(ARMYBUILDER_URL=SITE, EMAIL_URL=smtp, ARMYBUILDER_LOG_LEVEL="INFO").port
        assert guest.ask(port, "/healthz").status == 200
        assert guest.ask(port, "/lists/").headers["Location"] == f"{SITE}/lists/"
        assert guest.ask(port, "/", headers={**PROXIED, "Host": "elsewhere.example"}).status == 400

        form = {
            "username": "marta",
            "email": "m@example.com",
            "password1": "olive drab",
            "password2": "olive drab",
        }
        signed_up = guest.ask(port, "/accounts/sign-up/", form, PROXIED)
        assert signed_up.status == 302
        assert signed_up.headers["Strict-Transport-Security"].startswith("max-age=2592000")
        assert all("Secure" in cookie for cookie in signed_up.headers.get_all("Set-Cookie"))
        guest.ask(port, "/accounts/reset/", {"email": "m@example.com"}, PROXIED)
        sink.shutdown()

    assert sink.mail["From"] == "armybuilder@lists.example.org"
    [path] = re.findall(rf"{SITE}(\S+)", sink.mail.get_payload(decode=True).decode())
    assert guest.ask(port, path, headers=PROXIED).status == 302
    log = site.log.read_text(encoding="utf-8")
    assert re.search(r"Z INFO 192\.0\.2\.7 GET /accounts/reset/\*\*\*/ 302 \d+ ms\n", log)
    assert path.split("/")[-2] not in log


def test_the_server_survives_bad_requests_and_stops_when_told(new_site):
    site, guest = new_site(), RemoteGuest()
    server = site.serve()
    text = (LISTS / "mixed-troop.yaml").read_text(encoding="utf-8")
    for kind in (
        "text/plain; charset*=nonsense''%41",
        "text/plain; charset*=utf-8''%00",
        "multipart/form-data",
    ):
        assert guest.ask(server.port, "/lists/import/", {"text": text}, {"Content-Type": kind}).status == 400
    for charset in ("utf-7", "hex", "unicode_escape", "utf-16"):
        claim = {"Content-Type": f"text/plain; charset={charset}"}
        assert rb"+2AA-\ud800" in guest.ask(server.port, "/search/?q=%2B2AA-%5Cud800", headers=claim).data
    upload = f'--a=b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n{text}\r\n--a=b--'
    multipart = {"Content-Type": 'multipart/form-data; charset=hex; boundary="a=b"'}
    assert guest.ask(server.port, "/lists/import/", upload, multipart).status == 302
    assert guest.ask(server.port, "/%ff%fe/?%ff=%00").status == 404
    assert "cannot listen here" in site.run("serve", "--port", server.port, status=2)

    script = re.search(rb'src="(/static/\w+/js/site\.js)"', guest.ask(server.port, "/").data)[1].decode()
    assert "immutable" in guest.ask(server.port, script).headers["Cache-Control"]
    if ON_POSIX:
        server.terminate()
        assert server.wait(60) == 0
