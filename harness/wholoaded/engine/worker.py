"""The script of a worker process: starts a JVM through JPype and relays text to the probe.

Its arguments are the descriptor of its socket, the JVM library and the JVM's options. A request or
a reply is one line.
"""

import os
import signal
import sys
import threading


def _end_with_the_harness() -> None:
    """A byte on standard input asks for an ordinary end, at which the shutdown hooks run."""
    try:
        if os.read(0, 1):
            sys.modules["jpype"].JClass("java.lang.System").exit(0)
    finally:
        os._exit(1)


def main(descriptor: str, library: str, *options: str) -> None:
    signal.signal(signal.SIGQUIT, lambda *_: None)  # Until the JVM takes it, to print its threads.
    threading.Thread(target=_end_with_the_harness, daemon=True).start()
    # JPype would import NumPy if it could, which takes longer than starting the JVM.
    sys.modules["numpy"] = None  # type: ignore[assignment]
    import jpype

    socket = int(descriptor)
    with os.fdopen(socket) as requests, os.fdopen(socket, "wb", closefd=False) as replies:
        request = requests.readline()
        # The probe starts on it at once, while JPype still sets itself up on the other core.
        first = f"-Dwholoaded.first={request}"
        jpype.startJVM(*options, first, jvmpath=library, convertStrings=True, interrupt=True)
        agent = jpype.JClass("wholoaded.agent.Agent")
        while request:
            replies.write(f"{agent.call(request)}\n".encode())
            replies.flush()
            request = requests.readline()


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except Exception as error:
        print(error, flush=True)
    os._exit(1)  # A fixture's threads would keep an orderly exit waiting.
