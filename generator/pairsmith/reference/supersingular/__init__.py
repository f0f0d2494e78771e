"""The reference for the supersingular curves in characteristic 3."""
