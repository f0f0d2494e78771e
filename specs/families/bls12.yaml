description: Barreto-Lynn-Scott curves of embedding degree 12
k: 12
D: 3
p: (x - 1)^2*(x^4 - x^2 + 1)/3 + x
r: x^4 - x^2 + 1
t: x + 1
pairing:
  vector: [x, -1]
  power: 3
  hard_part: (x - 1)^2*(x + p)*(x^2 + p^2 - 1) + 3
