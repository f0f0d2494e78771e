description: For tests only, and far too small to be secure
family: bls21
seed: 7
