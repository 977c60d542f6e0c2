"""HTTP and ports on the loopback interface."""

import socket

from wholoaded.model.requests import Reply

HOST = "127.0.0.1"


def get(port: int, path: str, timeout: float) -> Reply:
    """Raises TimeoutError. A page that fails may break the connection off, which counts as 500."""
    import requests  # It is slow to import, and most commands do without it.

    try:
        with requests.Session() as own:
            own.trust_env = False  # No proxy may catch loopback.
            # A redirect may lead off this machine.
            answer = own.get(f"http://{HOST}:{port}{path}", timeout=timeout, allow_redirects=False)
    except requests.Timeout as error:
        raise TimeoutError from error
    except requests.RequestException:
        return Reply(500)
    return Reply(answer.status_code, answer.headers.get("Location", ""))


def is_taken(port: int) -> bool:
    with socket.socket() as client:
        client.settimeout(1)
        return client.connect_ex((HOST, port)) == 0
