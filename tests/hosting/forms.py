"""A form as a browser with no script finds it on a page, and sends it."""

from copy import deepcopy
from urllib.parse import urljoin

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from lxml import html


def browser(cookies=None):
    client = Client(enforce_csrf_checks=True)
    if cookies:
        client.cookies = deepcopy(cookies)
    return client


class Form:
    """The form of the page's button that has `label` in its text or its accessible name."""

    def __init__(self, client, address, label, headers=None, response=None, **typed):
        response = response or client.get(address, follow=True, headers=headers)
        assert response.status_code == 200, address
        address = response.redirect_chain[-1][0] if getattr(response, "redirect_chain", None) else address
        buttons = html.fromstring(response.text).xpath(
            "//form[@method='post']//*[@type='submit' or self::button]"
        )
        names = [each.get("aria-label") or each.text_content() or each.get("value") for each in buttons]
        found = [button for button, name in zip(buttons, names, strict=True) if label in name]
        assert found, (address, names)
        button, form = found[0], next(found[0].iterancestors("form"))
        self.address = urljoin(address, button.get("formaction") or form.get("action") or "")
        self.fields = {}
        for name, value in form.form_values():
            self.fields.setdefault(name, []).append(value)
        if button.get("name"):
            self.fields[button.get("name")] = button.get("value", "")
        self.fields |= typed

    def send(self, client, **typed):
        """A value given as a name and bytes is a file."""
        fields = {
            name: SimpleUploadedFile(*value) if isinstance(value, tuple) else value
            for name, value in (self.fields | typed).items()
        }
        return client.post(self.address, fields)


def shown(client, response):
    """The words of the page that the player ends on."""
    if response.status_code == 302:
        response = client.get(urljoin(response.request["PATH_INFO"], response.url), follow=True)
    assert response.status_code == 200
    page = html.fromstring(response.getvalue().decode())
    return " ".join(page.body.text_content().split())
