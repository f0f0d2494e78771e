description: For tests only, and far too small to be secure
family: gg20b
seed: 3515
