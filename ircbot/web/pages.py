"""The templates, which escape all that they are given."""

import zlib

from jinja2 import Environment, PackageLoader, StrictUndefined

_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
#: An id that follows from what a thing says, and so stays while it does.
_TEMPLATES.filters["digest"] = lambda thing: f"{zlib.crc32(str(thing).encode()):x}"


def render(template: str, **context: object) -> str:
    return _TEMPLATES.get_template(template).render(context)
