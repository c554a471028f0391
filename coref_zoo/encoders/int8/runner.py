"""Builds an encoder's 8-bit graph, and runs windows through it."""

import ctypes
import os
import platform
import threading
from collections.abc import Callable
from functools import partial
from typing import Any
from weakref import WeakSet

import numpy as np
import torch
from torch import Tensor, nn

from coref_zoo.encoders.int8.bert import Bert, Layer
from coref_zoo.encoders.int8.graph import INPUT, Graph
from coref_zoo.encoders.int8.rounding import Matrix, Rounded, rounded, smoothed
from coref_zoo.encoders.int8.sample import sample_ids
from coref_zoo.encoders.pieces import WordTokenizer

# Half of the rounding error comes from the feed-forward outputs. Rounding those too costs a MiniLM
# about 0.1 F1 in all, and roberta-base 0.3 to 0.6, so a wider encoder keeps them in float32.
_WIDEST_ALL_ROUNDED = 384

_opening = threading.Lock()
_threaded: WeakSet[Any] = WeakSet()  # the sessions that have threads of their own

WeightOf = Callable[[nn.Linear], Tensor]


class Int8Encoder:
    """`weight_of` gives a linear module's weight with its adapter's change merged in."""

    @torch.no_grad()
    def __init__(self, bert: Bert, weight_of: WeightOf, tokenizer: WordTokenizer) -> None:
        self._bert, self._graph = bert, Graph()
        sample = bert.embed(sample_ids(tokenizer, bert.most_pieces))
        for layer in bert.layers:
            assert isinstance(layer, Layer)
            sample = _add_layer(self._graph, layer, weight_of, sample)
            self._release_memory()
        self._sessions: dict[tuple[int, int | None], Any] = {}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_sessions": {}}

    def encode(self, rows: list[np.ndarray]) -> list[Tensor]:
        """(pieces, hidden_size) for each window's ids."""
        lengths = list(map(len, rows))
        states = torch.cat([self._bert.embed(torch.from_numpy(row)) for row in rows])
        inputs = {INPUT: states[None].numpy(), "lengths": np.array(lengths, np.int64)}
        (output,) = self.session().run(None, inputs)
        return list(torch.from_numpy(output[0]).split(lengths))

    def session(self) -> Any:
        """One with as many threads as torch has now."""
        threads = torch.get_num_threads()
        key = threads, os.getpid() if threads > 1 else None  # threads do not outlive a fork
        with _opening:
            if key not in self._sessions:
                self._sessions[key] = _open(self._graph, self._matrices(), threads)
                self._release_memory()
            return self._sessions[key]

    @torch.no_grad()
    def _matrices(self) -> dict[str, np.ndarray]:
        """For one session, which copies them."""
        arrays = {}
        for name, make in self._graph.matrices.items():
            arrays[name] = make().contiguous().numpy()
            self._release_memory()
        return arrays

    def _release_memory(self) -> None:
        self._bert.release_pages()
        if platform.libc_ver()[0] == "glibc":  # it keeps freed weights, and seldom reuses the room
            ctypes.CDLL(None).malloc_trim(0)


def _abandon_parents_threads() -> None:
    """A forked process lacks the threads of its parent's sessions. Closing such a session, even at
    exit, would wait for them for ever, so it gets a reference that is never given up."""
    global _opening
    _opening = threading.Lock()
    for session in _threaded:
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(session))


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_abandon_parents_threads)


def _add_layer(graph: Graph, layer: Layer, weight_of: WeightOf, sample: Tensor) -> Tensor:
    """Returns the layer's output for the sample."""
    attended_sample, mixed_sample, output_sample = layer.trace(sample)
    inner = slice(1, -1)  # the marks around a window are unlike its words
    three = (layer.query, layer.key, layer.value)
    weight = partial(_stacked, weight_of, three)
    project = smoothed(weight, torch.cat([linear.bias for linear in three]), sample[inner])
    mix = smoothed(partial(weight_of, layer.mix), layer.mix.bias, attended_sample[inner])
    widen = smoothed(partial(weight_of, layer.widen), layer.widen.bias, mixed_sample[inner])
    narrow: Rounded | Matrix = partial(_transposed, weight_of, layer.narrow)
    if layer.narrow.out_features <= _WIDEST_ALL_ROUNDED:
        narrow = rounded(partial(weight_of, layer.narrow), layer.narrow.bias)

    states = graph.output
    attended = graph.attention(graph.linear(states, project), project.bias, layer.heads)
    mixed = graph.add_and_normalise(graph.linear(attended, mix), mix.bias, states, layer.mix_norm)
    change = graph.gelu_then_linear(graph.linear(mixed, widen), widen.bias, narrow)
    graph.add_and_normalise(change, layer.narrow.bias, mixed, layer.norm)
    return output_sample


def _stacked(weight_of: WeightOf, linears: tuple[nn.Linear, ...]) -> Tensor:
    return torch.cat([weight_of(linear) for linear in linears])


def _transposed(weight_of: WeightOf, linear: nn.Linear) -> Tensor:
    return weight_of(linear).T


def _open(graph: Graph, matrices: dict[str, np.ndarray], threads: int) -> Any:
    # Otherwise it reports its use to Microsoft. It reads this variable as it is imported.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3  # errors only
    # Between passes the cores are torch's.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    values = list(map(onnxruntime.OrtValue.ortvalue_from_numpy, matrices.values()))
    options.add_external_initializers(list(matrices), values)
    model = graph.serialized(matrices)
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    if threads > 1:
        _threaded.add(session)
    return session
