description: Miyaji-Nakabayashi-Takano curves of embedding degree 6 and prime order
k: 6
# D changes with the seed, so a spec gives a and b.
p: 4x^2 + 1
r: 4x^2 - 2x + 1
t: 2x + 1
pairing:
  vector: [2x, -1]
  power: 1
  hard_part: p + 2x
