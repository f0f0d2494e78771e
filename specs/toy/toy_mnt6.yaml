description: For tests only, and far too small to be secure
family: mnt6
seed: 1425
a: -3
b: 82224
