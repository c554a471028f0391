"""From inputs to results. `Resolver` is the one way, and needs only a `Linker` of its model."""
