"""Splits Spanish multi-word tokens as the treebanks do: "del", "al", "verlo", "dímelo"."""

import re

from regender.languages.lists import first_names

_CONTRACTIONS = {"del": ["de", "el"], "al": ["a", "el"]}
_ATTACHED = re.compile(
    r"(?P<verb>haz|d[iíaáé]|p[oó]n|(?:man|de|sos)?t[eé]n|ve(?=te)|\w*[aeiáéí]r|\w+[áé]ndo"
    r"|\w*[áéíóú]\w*?(?:[ae]n?|[ae]mos)|\w{2,}[ae]d(?=me|nos|l[oa]))"
    r"(?P<first>me|te|se|nos|os(?=l))?(?P<second>l[oae]s?)?"
)
_NOT_VERBS = re.compile(
    r"(?:[pm]erla|charla|mirlo|esquirla|pétalo|escándalo|búfalo|sándalo|vándalo|cábala|océano"
    r"|órgano|huérfano|fenómeno|plátano|rábano|tábano|pelícano|\w+[íó]geno)s?"
    r"|(?:a|com|re|im|contra)?parte|(?:des)?c?arte|\w*(?:fuerte|suerte|muerte|vierte|pierte|cierte)"
    r"|inerte|baluarte|estandarte|marte|(?:con|a|re)?firme|enferme|duerme|(?:des|al)?arme"
    r"|(?:cuad|gobi|ti|mod|et|int|ext|invi|cu|y|infi|p|mat|pat|noct|alt)ernos|ángeles|cárceles"
    r"|túneles|kárate|caníbales|intérprete"
)
_UNSTRESSED = str.maketrans("áéíóú", "aeiou")


def parts(token: str) -> list[str]:
    """Returns the words of a plain token. Each part but a contraction's keeps its length."""
    lower = token.lower()
    if lower in _CONTRACTIONS:
        return _CONTRACTIONS[lower]
    match = _ATTACHED.fullmatch(lower)
    if not match or match["verb"] == lower or _NOT_VERBS.fullmatch(lower) or token in first_names():
        return [token]
    verb = token[: match.end("verb")]
    if not verb.endswith(("oír", "eír")):
        verb = verb.translate(_UNSTRESSED)
    return [verb, *filter(None, match.group("first", "second"))]
