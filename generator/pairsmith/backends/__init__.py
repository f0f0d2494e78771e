"""One package per target. Each turns the intermediate code into source text."""
