"""Follows secrets through the text of the generated assembly."""
