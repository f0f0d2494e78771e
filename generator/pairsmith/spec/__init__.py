"""Reads YAML into a typed spec."""
