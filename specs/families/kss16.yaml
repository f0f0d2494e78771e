description: Kachisa-Schaefer-Scott curves of embedding degree 16
k: 16
D: 1
p: (x^10 + 2x^9 + 5x^8 + 48x^6 + 152x^5 + 240x^4 + 625x^2 + 2398x + 3125)/980
r: (x^8 + 48x^4 + 625)/61250
t: (2x^5 + 41x + 35)/35
pairing:
  vector: [2, 0, 0, x, 1]
  power: 14x^3/125
  hard_part: |
    g = (x + (2p^4 - 1)*p) * (x^2 - (4p^4 + 3)*p^2)
    return (196*(2p^4 + 1) - ((x^2 + 2x + 5)*(x^4 - 7p^4 + 24) + 56x)*g) * p^3
