"""The areas of a library. Each module has `ORDER`, its place in the files, and `build(library) -> Part`."""
