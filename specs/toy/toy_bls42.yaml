description: For tests only, and far too small to be secure
family: bls42
seed: -575
