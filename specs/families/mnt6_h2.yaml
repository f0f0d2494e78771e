description: Miyaji-Nakabayashi-Takano curves of embedding degree 6 and cofactor 2
k: 6
# D changes with the seed, so a spec gives a and b.
p: 6x^2 + 9x + 4
r: 3x^2 + 3x + 1
t: 3x + 3
pairing:
  vector: [3x + 2, -1]
  power: 1
  hard_part: 2p + (6x + 5)
