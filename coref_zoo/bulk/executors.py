"""Where batches are answered: in this process, or by Dask's workers."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from coref_zoo.bulk.answering import Answer, Job, answer_batch
from coref_zoo.bulk.devices import device_name, device_of_worker
from coref_zoo.errors import CorefZooError

logger = logging.getLogger(__name__)

_WAIT_FOR_WORKERS = 120  # seconds


class Executor:
    """Answers each batch in this process, when its answers are asked for."""

    def __init__(self, job: Job) -> None:
        self.job = job

    def device(self) -> str:
        """Where the model runs. Answers differ a little from one device to another."""
        return device_name(self.job.device)

    def read_ahead(self) -> int:
        """How many batches may wait for their answers."""
        return 0

    def submit(self, contents: list[Any]) -> Callable[[], list[Answer]]:
        return partial(answer_batch, self.job, contents)


class DaskExecutor(Executor):
    """Dask gives the batch of a worker that dies to another."""

    def __init__(self, job: Job, client: Any, is_local: bool) -> None:
        super().__init__(job)
        self._client = client
        self._answer = answer_on_own_gpu if is_local else answer_batch
        self._threads = self._calls = 0

    def device(self) -> str:
        return self._wait(self._client.submit(partial(device_name, self.job.device), pure=False))

    def read_ahead(self) -> int:
        if self._calls % 100 == 0:  # clusters grow and shrink
            self._threads = sum(self._client.nthreads().values())
        self._calls += 1
        return 8 * max(self._threads, 1)

    def submit(self, contents: list[Any]) -> Callable[[], list[Answer]]:
        # As one callable, so that Dask does not look for task keys in users' text.
        future = self._client.submit(partial(self._answer, self.job, contents), pure=False)
        return partial(self._answers, future, len(contents))

    def _answers(self, future: Any, count: int) -> list[Answer]:
        from distributed import KilledWorker

        try:
            return self._wait(future)
        except KilledWorker:
            problem = "Several workers died on its batch. Give them more memory, and run again."
            return [{"error": problem} for _ in range(count)]

    def _wait(self, future: Any) -> Any:
        idle = 0
        while True:
            try:
                return future.result(timeout=10)
            except CancelledError as error:
                raise CorefZooError("The Dask scheduler is gone. Run again to resume.") from error
            except TimeoutError:
                idle = 0 if self._client.nthreads() else idle + 10
                if idle == 10:
                    logger.warning("The Dask scheduler has no workers. Waiting for one.")
                if idle >= _WAIT_FOR_WORKERS:
                    raise CorefZooError("No Dask worker came. Start one, and run again.") from None


def answer_on_own_gpu(job: Job, contents: list[Any]) -> list[Answer]:
    """A local cluster numbers its workers from 0, and one that is restarted keeps its number."""
    from distributed import get_worker

    device = device_of_worker(job.device, int(get_worker().name))
    return answer_batch(replace(job, device=device), contents)


@contextmanager
def open_executor(job: Job, workers: int | None, scheduler: str | None) -> Iterator[Executor]:
    if workers is not None and scheduler is not None:
        raise CorefZooError("Give --workers or --scheduler, not both.")
    if workers is None and scheduler is None:
        yield Executor(job)
        return
    try:
        from distributed import Client, LocalCluster
    except ImportError:
        raise CorefZooError(
            'This needs Dask. Install it: pip install "dask[distributed]"'
        ) from None
    with ExitStack() as stack:
        cluster = scheduler or stack.enter_context(
            LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address=None,
                scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
                memory_limit=0,
                silence_logs=logging.CRITICAL,
            )
        )
        try:
            client = stack.enter_context(Client(cluster, timeout=15, set_as_default=False))
        except (OSError, ValueError) as error:
            raise CorefZooError(
                f"No Dask scheduler answers at {scheduler}. Check the address, as in tcp://HOST:8786."
            ) from error
        yield DaskExecutor(job, client, is_local=scheduler is None)
