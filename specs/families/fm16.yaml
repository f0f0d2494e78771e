description: Fotiadis-Martindale curves of embedding degree 16
k: 16
D: 1
p: (x^16 + x^10 + 5x^8 + x^2 + 4x + 4)/4
r: x^8 + 1
t: x^8 + x + 2
pairing:
  vector: [x, -1]
  power: 1
  hard_part: (x^2*(x^6 + 1)/4 + 1)*(p + x)*(p^2 + x^2)*(p^4 + x^4) + 1
