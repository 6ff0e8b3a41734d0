import socket
import tempfile
from argparse import Namespace
from contextlib import suppress

from django.conf import settings
from django.db import connection

from armybuilder.hosting import environment
from armybuilder.hosting.server import Server
from armybuilder.hosting.workers import workers
from catalog.formats.bad_input import BadInputError

# Each with the address that reaches it from the same machine.
_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}


def run(options: Namespace) -> int:
    host = options.host.strip("[]")
    shown = _EVERY_ADDRESS.get(host) or (f"[{host}]" if ":" in host else host)
    is_named = environment.text("ARMYBUILDER_HOSTS") or settings.PUBLIC_URL
    # A laptop at a club is reached by whatever address the network gave it.
    settings.ALLOWED_HOSTS.append("*" if host in _EVERY_ADDRESS and not is_named else shown)
    count = environment.whole_number("ARMYBUILDER_WORKERS", 1)
    listener = _listen(host, options.port)
    server = Server(
        listener,
        environment.whole_number("ARMYBUILDER_THREADS", 8, least=1),
        has_side_processes=environment.choice("ARMYBUILDER_SIDE_PROCESSES", "1", "0") == "1",
    )
    with suppress(OSError):
        tempfile.gettempdir()  # Python finds it by writing there, which a disk that fills later would refuse.
    # Each thread has its own. But SQLite's last connection takes away a file that reading needs, and a full
    # disk would have no room to make it again.
    if connection.vendor != "sqlite":
        connection.close()
    port = listener.getsockname()[1]
    settings.STANDS_IN_FOR_WORKERS = not count
    with workers(count):
        print(f"Army Builder is running at http://{shown}:{port}/ (Ctrl+C stops it)", flush=True)
        server.run()
    return 0


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError, OverflowError) as error:
        cause = (getattr(error, "strerror", None) or str(error)).partition(" (while")[0]
        raise BadInputError(
            f"cannot listen here ({cause}); try another --port or --host", f"{host}:{port}"
        ) from None
