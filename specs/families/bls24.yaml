description: Barreto-Lynn-Scott curves of embedding degree 24
k: 24
D: 3
p: (x - 1)^2*(x^8 - x^4 + 1)/3 + x
r: x^8 - x^4 + 1
t: x + 1
pairing:
  vector: [x, -1]
  power: 3
  hard_part: (x - 1)^2*(x + p)*(x^2 + p^2)*(x^4 + p^4 - 1) + 3
