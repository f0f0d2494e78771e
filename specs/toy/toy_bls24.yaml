description: For tests only, and far too small to be secure
family: bls24
seed: 10
