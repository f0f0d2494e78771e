description: For tests only, and far too small to be secure
family: fst22_66
seed: -2
