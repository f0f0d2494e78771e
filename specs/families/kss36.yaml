description: Kachisa-Schaefer-Scott curves of embedding degree 36
k: 36
D: 3
p: (x^14 - 4x^13 + 7x^12 + 683x^8 - 2510x^7 + 4781x^6 + 117649x^2 - 386569x + 823543)/28749
r: (x^12 + 683x^6 + 117649)/161061481
t: (2x^7 + 757x + 259)/259
pairing:
  vector: [x, -3, 0, 0, 0, 0, 0, 2]
  power: 111x^5/7^5
  hard_part: |
    g = (x + (3 - 2p^6)*p) * (x^4 + (x^2 + (5 - 8p^6)*p^2)*(5 - 8p^6)*p^2)
    return (((x^2 - 4x + 7)*(x^6 + 37p^6 + 323) + 222x)*g + 4107*(2p^6 + 1)) * p^5
