description: For tests only, and far too small to be secure
family: sg54
seed: 10
