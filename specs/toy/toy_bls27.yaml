description: For tests only, and far too small to be secure
family: bls27
seed: 208
