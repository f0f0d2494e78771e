description: For tests only, and far too small to be secure
family: gg28
seed: -8541
