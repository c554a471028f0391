"""Runs an encoder of BERT's design in 8-bit integers, on ONNX Runtime.

`bert` reads the weights, `rounding` turns them to integers, `graph` states the computation, and
`runner` runs it. None of them imports transformers, which would double a command's start-up time.
"""
