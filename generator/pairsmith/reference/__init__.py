"""The oracle: Sage's own arithmetic and textbook definitions, sharing no formula with the generated code."""
