"""The intermediate code: traced base-field steps, their proved bounds, and programs of calls above them."""
