description: For tests only, and far too small to be secure
family: sg18
seed: -8
