description: Barreto-Lynn-Scott curves of embedding degree 21
k: 21
D: 3
p: (x^16 - 2x^15 + x^14 + x^9 - 2x^8 + x^7 + x^2 + x + 1)/3
r: x^12 - x^11 + x^9 - x^8 + x^6 - x^4 + x^3 - x + 1
t: x + 1
pairing:
  vector: [x, -1]
  power: 3
  hard_part: |
    g = x^6 + x^5*p + x^4*p^2 + x^3*p^3 + x^2*p^4 + x*p^5 + p^6
    return (x - 1)^2 * (x^7 + p^7 + 1) * g + 3
