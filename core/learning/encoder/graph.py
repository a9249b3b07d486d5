"""Writes a BERT's weights as an ONNX graph whose matrix products run in 8 bits.

onnxruntime's own quantiser gives a whole batch one scale, so a text's vectors would depend on the other
texts. Here each token has its own, which is also more exact.
"""

from collections.abc import Callable, Collection
from itertools import count
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, NodeProto, TensorProto, helper

from hualun.core.corpus import Floats
from hualun.core.progress import report

_MICROSOFT = "com.microsoft"
_LARGEST_VALUE = 127
_LARGEST_WEIGHT = 64
"""Processors without VNNI add two products in 16 bits, which larger weights would overflow."""
_ZERO = np.array(128, np.uint8)
"""Processors multiply unsigned by signed bytes fastest, so the tokens' values are shifted by this."""


class BertGraph:
    """Writes the graph to a file. Methods add nodes, and return the name of their result."""

    def __init__(self, file: BinaryIO, weight: Callable[[str], Floats], heads: int, epsilon: float) -> None:
        """`weight` gives a tensor by its name in the transformers library's BertModel."""
        self._file, self._weight, self._heads, self._epsilon = file, weight, heads, epsilon
        self._width = len(weight("embeddings.LayerNorm.bias"))
        self._nodes: list[NodeProto] = []
        self._numbers = count()

    def write(self, layers: Collection[int]) -> None:
        """From `tokens`, a row for each text, to `vectors`: the mean of these layers, counted from 1."""
        states = [self._embeddings("tokens")]
        for layer in range(max(layers)):
            report(layer / max(layers))
            states.append(self._layer(states[-1], f"encoder.layer.{layer}"))
        self._nodes.append(helper.make_node("Mean", [states[layer] for layer in layers], ["vectors"]))
        graph = helper.make_graph(
            self._nodes,
            "encoder",
            [helper.make_tensor_value_info("tokens", TensorProto.INT64, ["texts", "length"])],
            [helper.make_tensor_value_info("vectors", TensorProto.FLOAT, ["texts", "length", self._width])],
        )
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(_MICROSOFT, 1)]
        self._file.write(helper.make_model(graph, opset_imports=operators, ir_version=8).SerializeToString())

    def _embeddings(self, tokens: str) -> str:
        words = self._weight("embeddings.word_embeddings.weight").astype(np.float16)
        positions = self._weight("embeddings.position_embeddings.weight")
        positions = positions + self._weight("embeddings.token_type_embeddings.weight")[0]
        found = self._node("Cast", self._node("Gather", words, tokens), to=TensorProto.FLOAT)
        length = self._node("Shape", tokens, start=1)
        places = self._node("Slice", positions, np.array([0], np.int64), length)
        return self._normalised(self._node("Add", found, places), "embeddings")

    def _layer(self, x: str, name: str) -> str:
        attended = self._dense(self._attention(x, f"{name}.attention.self"), f"{name}.attention.output.dense")
        x = self._normalised(self._node("Add", x, attended), f"{name}.attention.output")
        hidden = self._node("Gelu", self._dense(x, f"{name}.intermediate.dense"), domain=_MICROSOFT)
        change = self._dense(hidden, f"{name}.output.dense")
        return self._normalised(self._node("Add", x, change), f"{name}.output")

    def _attention(self, x: str, name: str) -> str:
        size = self._width // self._heads
        quantised, by_head = self._quantised(x), np.array([0, 0, self._heads, size], np.int64)

        def heads(part: str, *order: int) -> str:
            projected = self._product(*quantised, f"{name}.{part}")
            return self._node("Transpose", self._node("Reshape", projected, by_head), perm=order)

        scores = self._node("MatMul", heads("query", 0, 2, 1, 3), heads("key", 0, 2, 3, 1))
        shares = self._node("Softmax", self._node("Mul", scores, np.array(size**-0.5, np.float32)))
        mixed = self._node("MatMul", shares, heads("value", 0, 2, 1, 3))
        by_token = self._node("Transpose", mixed, perm=(0, 2, 1, 3))
        return self._node("Reshape", by_token, np.array([0, 0, self._width], np.int64))

    def _dense(self, x: str, name: str) -> str:
        return self._product(*self._quantised(x), name)

    def _quantised(self, x: str) -> tuple[str, str]:
        """Each token's values in 8 bits, and what one step stands for."""
        largest = self._node("ReduceMax", self._node("Abs", x), axes=[-1])
        step = self._node("Div", largest, np.array(_LARGEST_VALUE, np.float32))
        return self._node("QuantizeLinear", self._node("Div", x, step), np.ones((), np.float32), _ZERO), step

    def _product(self, quantised: str, step: str, name: str) -> str:
        matrix = self._weight(f"{name}.weight").T
        steps = np.maximum(np.abs(matrix).max(axis=0) / _LARGEST_WEIGHT, np.finfo(np.float32).tiny)
        rounded = np.rint(matrix / steps).astype(np.int8)
        factors = quantised, rounded, np.ones((), np.float32), steps, _ZERO
        product = self._node("MatMulIntegerToFloat", *factors, domain=_MICROSOFT)
        return self._node("Add", self._node("Mul", product, step), self._weight(f"{name}.bias"))

    def _normalised(self, x: str, name: str) -> str:
        gain, bias = (self._weight(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return self._node("LayerNormalization", x, gain, bias, epsilon=self._epsilon)

    def _node(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        """An input is an earlier node's result, or a constant."""
        names = [name if isinstance(name, str) else self._constant(name) for name in inputs]
        result = f"{operator} {next(self._numbers)}"
        self._nodes.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def _constant(self, values: NDArray[Any]) -> str:
        """Protobuf merges messages that follow one another. One large one would freeze the window."""
        name, piece = f"constant {next(self._numbers)}", ModelProto()
        data_type = helper.np_dtype_to_tensor_dtype(values.dtype)
        piece.graph.initializer.add(
            name=name, data_type=data_type, dims=values.shape, raw_data=values.tobytes()
        )
        self._file.write(piece.SerializeToString())
        return name
