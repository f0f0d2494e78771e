description: For tests only, with the family's smallest useful seed
family: mnt6
seed: 1425
a: -3
b: 82224
