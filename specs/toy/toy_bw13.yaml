description: For tests only, and far too small to be secure
family: bw13
seed: -1219
