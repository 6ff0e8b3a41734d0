import logging
import os
from argparse import Namespace

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from catalog.bad_input import BadInputError

_EVERY_ADDRESS = ("0.0.0.0", "::")


def run(options: Namespace) -> int:
    host = options.host
    if "ARMYBUILDER_HOSTS" not in os.environ:
        # A laptop at a club is reached by whatever address the network gave it.
        settings.ALLOWED_HOSTS = ["*"] if host in _EVERY_ADDRESS else [*settings.ALLOWED_HOSTS, host]
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        server = create_server(
            get_wsgi_application(), host=host, port=options.port, threads=8, ident="armybuilder"
        )
    except (OSError, ValueError, OverflowError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadInputError(
            f"cannot listen here ({cause}); try another --port", f"{host}:{options.port}"
        ) from None
    shown = "127.0.0.1" if host in _EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    port = getattr(server, "effective_port", options.port)
    print(f"Army Builder is running at http://{shown}:{port}/ (Ctrl+C stops it)", flush=True)
    server.run()
    return 0
