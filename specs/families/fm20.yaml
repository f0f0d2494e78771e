description: Fotiadis-Martindale curves of embedding degree 20
aliases: [fst20]
k: 20
D: 1
p: (x^12 - 2x^11 + x^10 + x^2 + 2x + 1)/4
r: x^8 - x^6 + x^4 - x^2 + 1
t: x + 1
pairing:
  vector: [x, -1]
  power: 1
  hard_part: (x - 1)^2/4 * (x + p) * (x^8 + x^6*p^2 + x^4*p^4 + x^2*p^6 + p^8) + 1
