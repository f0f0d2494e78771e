"""AArch64 assembly with mul and umulh, for every CPU of that architecture."""
