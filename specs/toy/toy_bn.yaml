description: For tests only, and far too small to be secure
family: bn
seed: -15
