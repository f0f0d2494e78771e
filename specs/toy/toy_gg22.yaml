description: For tests only, and far too small to be secure
family: gg22
seed: 138765
