"""ONNX's protocol buffers.

`import onnx` takes most of a second, to register number types that we do not use. So only its
generated schema is loaded, and these few functions stand for `onnx.helper`.
"""

from importlib.util import find_spec
from pathlib import Path
from runpy import run_path
from types import SimpleNamespace
from typing import Any

import numpy as np


def _load_schema() -> Any:
    package = find_spec("onnx")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("No module named 'onnx'", name="onnx")
    return SimpleNamespace(**run_path(str(Path(package.origin).with_name("onnx_ml_pb2.py"))))


_schema = _load_schema()
_TYPES: dict[type, int] = {
    np.float32: _schema.TensorProto.FLOAT,
    np.int64: _schema.TensorProto.INT64,
    np.int8: _schema.TensorProto.INT8,
    np.uint8: _schema.TensorProto.UINT8,
}


def node(
    operator: str, inputs: list[str], outputs: list[str], domain: str = "", **attributes: Any
) -> Any:
    settings = [_attribute(name, value) for name, value in attributes.items()]
    return _schema.NodeProto(
        op_type=operator, domain=domain, input=inputs, output=outputs, attribute=settings
    )


def _attribute(name: str, value: Any) -> Any:
    if isinstance(value, int):
        return _schema.AttributeProto(name=name, type="INT", i=value)
    if isinstance(value, float):
        return _schema.AttributeProto(name=name, type="FLOAT", f=value)
    return _schema.AttributeProto(name=name, type="GRAPH", g=value)


def constant(name: str, array: np.ndarray, is_external: bool = False) -> Any:
    """An external one's data is left out, to be handed to the session."""
    tensor = _schema.TensorProto(name=name, data_type=_TYPES[array.dtype.type], dims=array.shape)
    if is_external:
        tensor.data_location = tensor.EXTERNAL
        tensor.external_data.add(key="location", value=name)
    else:
        tensor.raw_data = array.tobytes()
    return tensor


def variable(name: str, kind: type) -> Any:
    """An input or an output, of any shape."""
    return _schema.ValueInfoProto(name=name, type={"tensor_type": {"elem_type": _TYPES[kind]}})


def graph(name: str, nodes: list[Any], inputs: list[Any], outputs: list[Any]) -> Any:
    return _schema.GraphProto(name=name, node=nodes, input=inputs, output=outputs)


def serialized(main: Any, constants: list[Any], versions: dict[str, int]) -> bytes:
    """A model of that graph. `versions` has the version of each domain's operators."""
    operators = [{"domain": domain, "version": version} for domain, version in versions.items()]
    model = _schema.ModelProto(ir_version=8, graph=main, opset_import=operators)
    model.graph.initializer.extend(constants)
    return model.SerializeToString()
