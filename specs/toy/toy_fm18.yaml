description: For tests only, and far too small to be secure
family: fm18
seed: 49
