description: Barreto-Lynn-Scott curves of embedding degree 48
k: 48
D: 3
p: (x - 1)^2*(x^16 - x^8 + 1)/3 + x
r: x^16 - x^8 + 1
t: x + 1
pairing:
  vector: [x, -1]
  power: 3
  hard_part: (x - 1)^2 * (x + p) * (x^2 + p^2) * (x^4 + p^4) * (x^8 + p^8 - 1) + 3
