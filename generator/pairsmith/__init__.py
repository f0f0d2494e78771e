"""A compiler from curve specs to C pairing libraries."""

__version__ = "0.1.0"
