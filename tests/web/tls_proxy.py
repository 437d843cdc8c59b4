"""An HTTPS proxy on loopback, which gives the server its own address as Host, as nginx does."""

import asyncio
import re
import socket
import ssl
import subprocess
from contextlib import contextmanager, suppress
from threading import Event, Thread


def _certificate():
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key -out cert"
    subprocess.run(command.split(), check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert", "key")
    return context


@contextmanager
def tls_proxy(listener: socket.socket, port):
    async def pump(source, sink, rewrite=bytes):
        with suppress(OSError):
            while data := await source.read(65536):
                sink.write(rewrite(data))
        sink.close()

    def with_own_host(data):
        return re.sub(rb"\r\nHost: [^\r]*", f"\r\nHost: 127.0.0.1:{port}".encode(), data)

    async def pass_on(from_near, to_near):
        from_far, to_far = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(pump(from_near, to_far, with_own_host), pump(from_far, to_near))

    async def run():
        server = await asyncio.start_server(pass_on, sock=listener, ssl=context)
        await asyncio.to_thread(is_done.wait)
        server.close()

    context, is_done = _certificate(), Event()
    thread = Thread(target=lambda: asyncio.run(run()))
    thread.start()
    try:
        yield
    finally:
        is_done.set()
        thread.join()
