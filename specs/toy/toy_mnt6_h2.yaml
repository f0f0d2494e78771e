description: For tests only, with the family's smallest useful seed
family: mnt6_h2
seed: 15521
a: -3
b: 569786766
