"""Starts a site with the given command, and uses it as a newcomer would: from the home page to a sheet."""

import html
import os
import re
import signal
import subprocess
import sys
import threading
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

LONGEST_START = 600
LIST = "{format: 1, game: world-at-war, forces: [{faction: us-army, picks: [{entry: m12-longstreet}]}]}"
browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())


def fetch(url: str, form: dict[str, str] | None = None) -> tuple[str, str]:
    """The final address and the body. Any status but success raises."""
    with browser.open(url, form and urlencode(form).encode(), timeout=60) as response:
        return response.url, response.read().decode(errors="replace")


def fetch_with_assets(url: str, seen: set[str]) -> str:
    url, body = fetch(url)
    in_page = re.findall(r'(?:href|src)="(/static/[^"#]+)', body)
    in_asset = re.findall(r'(?:url\(|from )"(\.[^"]+)"', body) if url.endswith((".css", ".js")) else []
    for asset in (urljoin(url, html.unescape(each)) for each in in_page + in_asset):
        if asset not in seen:
            seen.add(asset)
            fetch_with_assets(asset, seen)
    return body


def visit(site: str) -> None:
    assets: set[str] = set()
    assert fetch(f"{site}healthz")[1] == "ok"
    home = fetch_with_assets(site, assets)
    assert "World at War" in home
    assert "AE-WWII" in home
    assert "Brinewick" in home
    fetch_with_assets(f"{site}admin/", assets)

    token = re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', fetch(f"{site}lists/import/")[1])[0]
    builder, _ = fetch(f"{site}lists/import/", {"csrfmiddlewaretoken": token, "text": LIST})
    fetch_with_assets(builder, assets)
    assert "Longstreet" in fetch_with_assets(f"{builder}sheet/", assets)
    assert any(asset.endswith(".ttf") for asset in assets)
    print(f"  served the bundled games, a list, its sheet and {len(assets)} static files")


def main(command: list[str]) -> None:
    print(*command, flush=True)
    environment = {**os.environ, "ARMYBUILDER_LOG_LEVEL": "WARNING"}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=environment, start_new_session=True, encoding="utf-8"
    ) as server:
        deadline = threading.Timer(LONGEST_START, os.killpg, [server.pid, signal.SIGKILL])
        deadline.start()
        try:
            printed = (re.search(r"running at (http://\S+)", line) for line in server.stdout)
            address = next(filter(None, printed), None)
            if address is None:
                sys.exit("The command ended without printing an address.")
            visit(address[1])
        finally:
            deadline.cancel()
            os.killpg(server.pid, signal.SIGTERM)


if __name__ == "__main__":
    main(sys.argv[1:])
