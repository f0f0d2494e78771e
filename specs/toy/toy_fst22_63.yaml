description: For tests only, and far too small to be secure
family: fst22_63
seed: 25
