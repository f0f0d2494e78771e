description: Freeman-Scott-Teske curves of embedding degree 22 (construction 6.3)
k: 22
D: 1
p: (x^26 - 2x^24 + x^22 + x^4 + 2x^2 + 1)/4
r: x^20 - x^18 + x^16 - x^14 + x^12 - x^10 + x^8 - x^6 + x^4 - x^2 + 1
t: x^2 + 1
pairing:
  vector: [x^2, -1]
  power: 4
  hard_part: |
    l9 = 1
    l8 = x^2*l9 - 1
    l7 = x^2*l8 + 1
    l6 = x^2*l7 - 1
    l5 = x^2*l6 + 1
    l4 = x^2*l5 - 1
    l3 = x^2*l4 + 1
    l2 = x^2*l3 - 1
    l1 = x^2*l2 + 1
    l0 = x^2*l1 - 1
    return (x^2 - 1)*(x^4 - 1)*(l0 + l1*p + l2*p^2 + l3*p^3 + l4*p^4 + l5*p^5 + l6*p^6 + l7*p^7 + l8*p^8 + l9*p^9) + 4
