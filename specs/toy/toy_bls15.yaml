description: For tests only, and far too small to be secure
family: bls15
seed: -20
