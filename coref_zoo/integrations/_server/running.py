"""The server as a process: its socket, its log and its end."""

import errno
import logging
import os
import signal
import socket
from collections.abc import Mapping

import uvicorn

from coref_zoo.errors import CorefZooError
from coref_zoo.inference.answers import answers
from coref_zoo.inference.resolver import Resolver
from coref_zoo.inference.router import Router
from coref_zoo.integrations._server.app import make_app
from coref_zoo.integrations._server.lanes import open_lanes
from coref_zoo.integrations._server.limits import Limits
from coref_zoo.lang import get_language
from coref_zoo.lang.identifier import identified_codes

logger = logging.getLogger(__name__)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:  # a TypeError, for what cannot be a host's name
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CorefZooError(f"Port {port} is in use. Choose another with --port.") from None
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise CorefZooError(f"Cannot listen on {host!r}, port {port}: {reason}.") from None
    # Connections inherit it. Without it, each answer's body waits some 40 ms after its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class Server(uvicorn.Server):
    def __init__(self, resolvers: Mapping[str, Resolver], limits: Limits) -> None:
        self.lanes = open_lanes(limits)
        app = make_app(resolvers, self.lanes, limits)
        # There is no log of requests, as an address can hold text too.
        config = uvicorn.Config(
            app, log_config=None, log_level="error", access_log=False, lifespan="off", ws="none"
        )
        super().__init__(config)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await super().shutdown(sockets)
        if self.force_exit:  # a second Ctrl+C
            os._exit(128 + signal.SIGINT)
        for lane in self.lanes:
            lane.close()


def serve(resolvers: Mapping[str, Resolver], listener: socket.socket, limits: Limits) -> None:
    """Until SIGTERM or SIGINT. Then it takes no new request, and finishes the open ones."""
    logging.getLogger("coref_zoo").setLevel(logging.CRITICAL)  # its warnings may quote an input
    logging.getLogger(__package__).setLevel(logging.INFO)
    for resolver in resolvers.values():  # so that no request waits for what loads on first use
        if not isinstance(resolver.linker, Router):  # which loads only the models that it needs
            code = resolver.repertoire.codes[0]
            example = get_language(code).example or "Nora Berg, 1."
            list(answers(resolver, [{"text": example, "language": code}]))
    identified_codes()
    server = Server(resolvers, limits)
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, server.handle_exit)  # else uvicorn dies of the signal, once done
    logger.info("Serving %s at %s", ", ".join(resolvers), address_of(listener))
    server.run([listener])
    logger.info("Stopped.")
    if any(lane.is_working for lane in server.lanes):
        os._exit(0)  # nobody waits for that work, and Python cannot exit cleanly under torch
