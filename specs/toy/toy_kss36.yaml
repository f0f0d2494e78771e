description: For tests only, and far too small to be secure
family: kss36
seed: -1792
