description: For tests only, and far too small to be secure
family: kss18
seed: -1540
