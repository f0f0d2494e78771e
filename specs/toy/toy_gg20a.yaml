description: For tests only, with the family's smallest useful seed
family: gg20a
seed: -24935
