"""Renders a blueprint as C and assembly, and writes the output folder."""
