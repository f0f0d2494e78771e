description: For tests only, and far too small to be secure
family: fm20
seed: -11
