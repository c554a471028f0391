"""Bulk prediction: many inputs, one output, in one process or on a Dask cluster."""
