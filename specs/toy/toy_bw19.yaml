description: For tests only, and far too small to be secure
family: bw19
seed: -145
