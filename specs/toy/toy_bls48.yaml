description: For tests only, and far too small to be secure
family: bls48
seed: -587
