description: Freeman-Scott-Teske curves of embedding degree 22 (construction 6.3)
k: 22
D: 1
p: (x^26 - 2x^24 + x^22 + x^4 + 2x^2 + 1)/4
r: x^20 - x^18 + x^16 - x^14 + x^12 - x^10 + x^8 - x^6 + x^4 - x^2 + 1
t: x^2 + 1
pairing:
  vector: [x^2, -1]
  power: 1
  hard_part: |
    g = (x^16 + x^10*p^3 + x^4*p^6)*(x^4 + x^2*p + p^2) + x^2*p^9 + p^10
    return (x - 1)^2 * (x + 1)^2/4 * g + 1
