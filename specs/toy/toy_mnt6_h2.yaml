description: For tests only, and far too small to be secure
family: mnt6_h2
seed: 15521
a: -3
b: 569786766
