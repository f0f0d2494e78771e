description: Aranha-Fotiadis-Guillevic curves of embedding degree 16
k: 16
D: 1
p: (x^16 + 2x^13 + x^10 + 5x^8 + 6x^5 + x^2 + 4)/4
r: x^8 + 1
t: x^8 + x^5 + 2
pairing:
  vector: [x, 0, 0, 0, 0, 1]
  power: 1
  hard_part: ((x^2*(x^6 + 2x^3 + 1)/4 + 1)*(x^4 + p^4) + x) * (p^5 - x) * (x^2 - p^2) * p^4 + 1
