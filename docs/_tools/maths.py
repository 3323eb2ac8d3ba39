"""Draw TeX as SVG while the site is built, so that a page needs no script and no font."""

import html
import re
from functools import cache
from xml.etree import ElementTree

import ziamath
from latex2mathml.converter import convert

MATHS = re.compile(r'<(span|div) class="arithmatex">\\[(\[](.*?)\\[)\]]</\1>([,.:;]?)', re.DOTALL)
EM = 24  # drawing units to the text's em

ziamath.config.svg2 = False  # plain paths: shared glyphs would repeat ids within a page
ziamath.config.precision = 1


def draw_all(page: str) -> str:
    """Replace every formula that Arithmatex marked by its drawing."""

    def drawn(found: re.Match[str]) -> str:
        tag, tex, punctuation = found.groups()  # which must not start a new line
        return f'<{tag} class="maths">{draw(html.unescape(tex).strip(), tag)}{punctuation}</{tag}>'

    return MATHS.sub(drawn, page)


@cache
def draw(tex: str, tag: str) -> str:
    """One formula, inline (`span`) or displayed (`div`), in the colour and size of its text."""
    # ziamath sets the wedge too tight, and smudges the named form of the double bar.
    spaced = tex.replace(r"\wedge", r"\:\wedge\:").replace(r"\Vert", r"\|")
    try:
        unknown = re.search(r"\\[a-zA-Z]+", convert(tex))
        formula = ziamath.Latex(spaced, size=1.12 * EM, color="currentColor", inline=tag == "span")
    except Exception as error:
        raise ValueError(f"cannot draw the formula {tex}: {error!r}") from error
    if unknown:
        raise ValueError(f"unknown command {unknown[0]} in the formula {tex}")
    svg = formula.svgxml()
    _, top, width, height = (float(part) / EM for part in svg.attrib["viewBox"].split())
    svg.attrib = {
        "viewBox": svg.attrib["viewBox"],
        "role": "img",
        "aria-label": tex,
        "style": f"width:{width:.2f}em;height:{height:.2f}em;vertical-align:{-top - height:.2f}em",
    }
    return ElementTree.tostring(svg, encoding="unicode")
