description: For tests only, and far too small to be secure
family: fm15
seed: -33
