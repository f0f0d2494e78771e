"""A report for people to read. It shows only what the JSON object holds."""

from collections.abc import Iterator
from math import log2
from typing import Any

from pairsmith.audit.numbers import format_seed

Report = dict[str, Any]
Rows = Iterator[tuple[str, str]]

_LABEL_WIDTH = 19
_VERDICTS = {True: "yes", False: "no", None: "unknown"}
_TWISTS = {1: "no twist", 2: "quadratic", 3: "cubic", 4: "quartic", 6: "sextic"}


def render_report(report: Report) -> str:
    if not report["valid"]:
        return "\n".join(_invalid(report))
    subgroups = "Subgroup security (pN: a prime of N bits; cN: a composite)", _subgroups(report)
    if report["security"].get("broken"):
        verdict = "but broken"
        sections = [("Parameters", _characteristic_3(report)), subgroups]
    else:
        verdict = f"with about {int(report['security']['bits'])} bits of security"
        sections = [
            ("Parameters", _parameters(report)),
            ("Security in bits (estimates)", _security(report["security"])),
            subgroups,
            ("Twists over GF(p)", _twists(report["twists"])),
            ("Fitness", _fitness(report["fitness"])),
        ]
    lines = [f"{report['name']} is valid, {verdict}."]
    lines += (f"Warning: {warning}" for warning in report["warnings"])
    for title, rows in sections:
        lines += ["", title, *(f"  {label:{_LABEL_WIDTH}}{text}" for label, text in rows)]
    return "\n".join(lines)


def _invalid(report: Report) -> Iterator[str]:
    count = len(report["problems"])
    yield f"The curve is invalid: {count} problem{'s' * (count > 1)}.\n"
    yield from report["problems"]
    if report.get("suggestions"):
        yield "\nValid seeds nearby:"
        for row in report["suggestions"]:
            yield f"  {row['expression']}  (weight {row['weight']}, p {row['p_bits']} bits, r {row['r_bits']} bits)"


def _parameters(report: Report) -> Rows:
    p, primality = int(report["p"], 16), "proved prime" if report["primes_proved"] else "probable prime"
    if report["family"]:
        yield "family", report["family"]
        yield "seed", format_seed(int(report["seed"], 16))
    yield "equation", f"y^2 = x^3{_term(int(report['a'], 16), p, 'x')}{_term(int(report['b'], 16), p, '')}"
    yield "p", f"{report['p']} ({report['p_bits']} bits, {primality})"
    yield "r", f"{report['r']} ({report['r_bits']} bits, {primality})"
    yield "embedding degree", f"exactly {report['k']}; p^{report['k']} has {report['field_size_bits']} bits"
    yield "curve's order", f"h1 r, {int(report['order'], 16).bit_length()} bits"
    where = f"{_TWISTS[report['twist_degree']]}, over GF(p^{report['k'] // report['twist_degree']})"
    yield "twist's order", f"h2 r, {int(report['twist_order'], 16).bit_length()} bits ({where.replace('^1)', ')')})"


def _characteristic_3(report: Report) -> Rows:
    primality = "proved prime" if report["primes_proved"] else "probable prime"
    yield "equation", f"y^2 = x^3 - x {'+' if int(report['b'], 16) > 0 else '-'} 1"
    yield "field", f"GF(3^{report['degree']}) = GF(3)[z]/({report['fitness']['modulus']}), {report['p_bits']} bits"
    yield "r", f"{report['r']} ({report['r_bits']} bits, {primality})"
    yield "embedding degree", f"exactly 6; that field has {report['field_size_bits']} bits"
    yield "tower", ", ".join(report["fitness"]["tower"])
    yield "Pollard's rho", f"{report['security']['curve_bits']} bits, which the pairing makes irrelevant"


def _term(coefficient: int, p: int, monomial: str) -> str:
    if not coefficient:
        return ""
    sign, size = ("-", p - coefficient) if p - coefficient < min(coefficient, 1 << 32) else ("+", coefficient)
    number = "" if size == 1 and monomial else str(size) if size < 1 << 32 else hex(size) + " " * bool(monomial)
    return f" {sign} {number}{monomial}"


def _security(security: Report) -> Rows:
    attack = security["field_attack"]
    yield "curve", f"{security['curve_bits']}  Pollard's rho, with {security['curve_automorphisms']} automorphisms"
    yield "field", f"{security['field_bits']}  tower number field sieve, Guillevic-Singh model"
    yield "", f"{security['field_bits_barbulescu_duquesne']}  the same polynomials, Barbulescu-Duquesne model"
    degrees = f"deg f = {attack['f_degree']}, deg g = {attack['g_degree']}"
    bounds = f"A = 2^{attack['log2_sieve_bound']}, B = 2^{attack['log2_smoothness_bound']}"
    yield "cheapest variant", f"{attack['variant']}: h = {attack['h']}, {degrees}, {bounds}"
    for cheon in security["cheon"]:
        setting = f"only where a protocol publishes 2^{log2(cheon['powers']):.1f} powers of a secret"
        yield "Cheon's attack", f"{cheon['bits']}  {setting} ({cheon['divisor']} divides {cheon['divides']})"


def _subgroups(report: Report) -> Rows:
    for name, cofactor in report["cofactors"].items():
        detail = "" if cofactor["factors"] == cofactor["shape"] else cofactor["factors"]
        yield name, f"{cofactor['shape']:14}{detail}".rstrip()
    yield "G2-strong", _VERDICTS[report["g2_strong"]] + _exemption(report, "h2", "g2_strong")
    yield "GT-strong", _VERDICTS[report["gt_strong"]] + _exemption(report, "hT", "gt_strong")
    reason = ""
    if report["subgroup_secure"] is None:
        budget = f"{report['ecm_curves']} ECM curves did not settle it; try more with --ecm-curves"
        reason = f" ({budget if report['seed'] else 'the definition needs a family with a seed'})"
    yield "subgroup-secure", _VERDICTS[report["subgroup_secure"]] + reason


def _exemption(report: Report, cofactor: str, verdict: str) -> str:
    exempt = int(report["cofactors"][cofactor]["exempt"], 16)
    if not report[verdict] or exempt == 1:
        return ""
    size = exempt if exempt < 10**9 else f"of {exempt.bit_length()} bits"
    return f", but for the factor {size} that the family forces"


def _twists(twists: list[Report]) -> Rows:
    for twist in twists:
        limit = "at most " * bool(twist["composites"])
        yield _TWISTS[twist["degree"]], f"{twist['factors']}  (rho: {limit}{twist['rho_bits_at_most']} bits)"


def _fitness(fitness: Report) -> Rows:
    if fitness["seed_weight"] is not None:
        yield "seed weight", f"{fitness['seed_weight']} (NAF)"
    yield "words", f"{fitness['words']} of 64 bits, with {fitness['spare_bits']} bits spare"
    yield "2-adicity", f"{fitness['p_two_adicity']} for p - 1, {fitness['r_two_adicity']} for r - 1"
    yield "tower", ", ".join(fitness["tower"])
    for group in ("g1", "g2"):
        choice = fitness["hash"][group]
        isogeny = f", through an isogeny of degree {choice['isogeny_degree']}" * bool(choice["isogeny_degree"])
        yield f"hash to {group.upper()}", f"{choice['map']}{isogeny}, with {fitness['hash']['expand']}"
    for key, label in (("miller_loop", "Miller loop"), ("final_exponentiation", "final exponent")):
        counts = fitness["operations"][key].items()
        yield label, ", ".join(f"{n} {kind[:-1] if n == 1 else kind}" for kind, n in counts if n) + " in GF(p)"
    for power in fitness["cheaper_powers"]:
        yield (
            "cheaper power",
            f"{power['power']}  (as `pairing.power`, it saves {power['saving']:.0%} of the hard part)",
        )
