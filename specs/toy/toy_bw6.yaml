description: For tests only, and far too small to be secure
family: bw6
seed: 76
