description: For tests only, and far too small to be secure
family: afg16
seed: 140
