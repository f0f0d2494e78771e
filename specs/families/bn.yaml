description: Barreto-Naehrig curves of embedding degree 12
k: 12
D: 3
p: 36x^4 + 36x^3 + 24x^2 + 6x + 1
r: 36x^4 + 36x^3 + 18x^2 + 6x + 1
t: 6x^2 + 1
pairing:
  vector: [6x + 2, 1, -1, 1]
  power: 2x*(6x^2 + 3x + 1)
  hard_part: |
    a = 2x
    b = 2a + a
    c = b*x
    d = 2c*x + c + b
    return (d + (d - a)*p)*(p^2 + 1) + c + 1 - p^3
