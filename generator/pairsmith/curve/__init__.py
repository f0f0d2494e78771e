"""From a spec to the plain integers that describe its curve. Only the `*model` modules load without Sage."""
