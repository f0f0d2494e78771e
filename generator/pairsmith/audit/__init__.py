"""Is this seed good: validity, subgroup and twist security, and the cost of discrete logarithms."""
