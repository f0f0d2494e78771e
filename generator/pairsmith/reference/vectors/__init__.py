"""One module per area of the library, each with `cases(subject: Subject) -> Iterator[Case]`.

Modules are found by listing this package; one whose name starts with an underscore is a helper, not an area.
"""
