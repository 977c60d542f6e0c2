"""The script of a worker process: starts a JVM through JPype and relays text to the probe.

Its standard input has the JVM's library and options as one line of JSON, and then a request on each
line. An empty line asks for an ordinary end, at which the shutdown hooks run. The replies go to its
standard output, and all that the JVM prints to its standard error.
"""

import json
import os
import signal
import sys
import threading
from collections.abc import Iterable
from queue import SimpleQueue


def _receive(lines: Iterable[str], requests: SimpleQueue[str]) -> None:
    try:
        for line in lines:
            if not line.strip():
                sys.modules["jpype"].JClass("java.lang.System").exit(0)
            requests.put(line)
    finally:
        os._exit(1)  # The harness has gone.


def main(dump_key: str) -> None:
    signal.signal(int(dump_key), lambda *_: None)  # Until the JVM takes it, to print its threads.
    lines, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    requests = SimpleQueue[str]()
    threading.Thread(target=_receive, args=(lines, requests), daemon=True).start()
    # JPype would import NumPy if it could, which takes longer than starting the JVM.
    sys.modules["numpy"] = None  # type: ignore[assignment]
    import jpype

    library, *options = json.loads(requests.get())
    request = requests.get()
    # The probe starts on it at once, while JPype still sets itself up on the other core.
    first = f"-Dwholoaded.first={request}"
    jpype.startJVM(*options, first, jvmpath=library, convertStrings=True, interrupt=True)
    agent = jpype.JClass("wholoaded.agent.Agent")
    while True:
        replies.write(f"{agent.call(request)}\n".encode())
        replies.flush()
        request = requests.get()


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except Exception as error:
        print(error, file=sys.stderr, flush=True)
    os._exit(1)  # A fixture's threads would keep an orderly exit waiting.
