"""Compiles and runs runtime/ against a generated library."""
