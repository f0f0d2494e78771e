description: For tests only, and far too small to be secure
family: bls12
seed: -38
