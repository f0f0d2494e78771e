description: For tests only, and far too small to be secure
family: kss32
seed: -4319055
