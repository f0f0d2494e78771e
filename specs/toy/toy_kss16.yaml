description: For tests only, and far too small to be secure
family: kss16
seed: 3455
