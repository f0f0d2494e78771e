"""Finds seeds, on one machine or on a Dask cluster."""
