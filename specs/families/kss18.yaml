description: Kachisa-Schaefer-Scott curves of embedding degree 18
k: 18
D: 3
p: (x^8 + 5x^7 + 7x^6 + 37x^5 + 188x^4 + 259x^3 + 343x^2 + 1763x + 2401)/21
r: (x^6 + 37x^3 + 343)/343
t: (x^4 + 16x + 7)/7
pairing:
  vector: [1, 0, x, 2]
  power: 3x^2/49
  hard_part: |
    g = x^2 + (x + (p^3 - 3)*p)*(p^3 - 3)*p
    return (3*(p^3 + 2) - ((x^2 + 5x + 7)*(x^3 - p^3 + 19) + 3x)*g) * p^2
