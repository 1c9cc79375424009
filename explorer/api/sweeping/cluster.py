"""An existing Dask cluster as an executor."""

from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import explorer
from explorer.models.errors import InputError, quoted

CONNECT_SECONDS = 5.0
_HOW_TO_ADDRESS = "Give the address of a running Dask scheduler, such as tcp://HOST:8786."


@contextmanager
def cluster_executor(address: str) -> Iterator[Executor]:
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise InputError(
            "A scheduler needs Dask, which is not installed. "
            'Install it with: pip install "pac-explorer[dask]"'
        ) from None
    # Given no address, Dask would start a cluster of its own.
    if not isinstance(address, str) or not address.strip():
        raise InputError(f"scheduler cannot be {quoted(address)}. {_HOW_TO_ADDRESS}")
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:  # Dask raises many kinds, down to AssertionError.
        cause = (
            f"no Dask scheduler answered within {CONNECT_SECONDS:g} seconds"
            if isinstance(error, OSError)
            else _one_line(error)
        )
        raise InputError(f"Cannot reach {quoted(address)}: {cause}. {_HOW_TO_ADDRESS}") from None
    try:
        _check_workers(client, address)
        # A pure task would be hashed, and could be answered from another sweep's results.
        yield client.get_executor(pure=False)
    except (CancelledError, distributed.KilledWorker, distributed.comm.CommClosedError) as error:
        raise InputError(
            f"The cluster at {quoted(address)} stopped working: {_one_line(error)}."
        ) from None
    finally:
        client.close()


def _check_workers(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    except TimeoutError:
        raise InputError(
            f"The cluster at {quoted(address)} has no workers. Start one with `dask worker`."
        ) from None

    def version() -> str | None:
        """Nested, so that it travels whole to a worker that lacks this package."""
        try:
            return str(__import__("explorer").__version__)
        except (ImportError, AttributeError):
            return None

    for worker, found in sorted(client.run(version).items()):
        if found != explorer.__version__:
            has = f"has pac-explorer {found}" if found else "lacks pac-explorer"
            raise InputError(
                f"The worker at {worker} {has}. Install {explorer.__version__} on every worker."
            )


def _one_line(error: BaseException) -> str:
    return " ".join(str(error).split())[:200].rstrip(".") or type(error).__name__
