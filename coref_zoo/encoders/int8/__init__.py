"""Runs an encoder of BERT's design in 8-bit integers, on ONNX Runtime.

`bert` reads the weights, `rounding` turns them to integers, `graph` states the computation in
`messages`, and `runner` runs it. None imports transformers, which would double the start-up time.

`training` is apart from those: it multiplies in torch, so that gradients can pass.
"""
