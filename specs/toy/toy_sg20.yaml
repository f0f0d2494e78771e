description: For tests only, with the family's smallest useful seed
family: sg20
seed: -165
