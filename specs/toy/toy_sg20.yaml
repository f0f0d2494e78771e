description: For tests only, and far too small to be secure
family: sg20
seed: -165
