description: For tests only, and far too small to be secure
family: fm16
seed: -140
