description: For tests only, and far too small to be secure
family: gg20a
seed: -24935
