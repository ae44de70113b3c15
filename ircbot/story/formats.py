"""A story as text, Markdown, BBCode or HTML. In each, what people typed stays text."""

import html
import re
from collections.abc import Callable, Mapping
from importlib.resources import files
from typing import NamedTuple

from ircbot.story.telling import PartKind, Story

_MARKDOWN_SIGN = re.compile(r"[\\`*_\[\]<>&#|~$@]|:(?=//)")
_MARKDOWN_LIST = re.compile(r"^([0-9]*)([-+.)])")
_BBCODE_TAG = re.compile(r"\[(?=\s*[^\d\s])")


class Format(NamedTuple):
    escape: Callable[[str], str]
    #: With `{title}`, `{subtitle}` and `{parts}`.
    page: str
    #: With `{who}` and `{text}`.
    parts: Mapping[PartKind, str]
    between_parts: str = "\n"

    def render(self, story: Story) -> str:
        escape = self.escape
        parts = (
            self.parts[part.kind].format(who=escape(part.who), text=escape(part.text))
            for part in story.parts
        )
        return self.page.format(
            title=escape(story.title),
            subtitle=escape(story.subtitle),
            parts=self.between_parts.join(parts),
        )


FORMATS = {
    "text": Format(
        lambda text: text,
        "{title}\n{subtitle}\n\n{parts}\n",
        {
            "talk": "<{who}> {text}",
            "action": "* {who} {text}",
            "npc": "[NPC] {who}: “{text}”",
            "scene": "[Scene] {text}",
            "note": "[Note by {who}] {text}",
            "result": "    {text}",
            "heading": "\n== {text} ==",
        },
    ),
    "markdown": Format(
        lambda text: _MARKDOWN_LIST.sub(r"\1\\\2", _MARKDOWN_SIGN.sub(r"\\\g<0>", text)),
        "# {title}\n\n{subtitle}\n\n{parts}\n",
        {
            "talk": "**{who}:** {text}",
            "action": "*{who} {text}*",
            "npc": "**{who}** (NPC): “{text}”",
            "scene": "*(Scene)* {text}",
            "note": "*(Note by {who})* {text}",
            "result": "> {text}",
            "heading": "## {text}",
        },
        "\n\n",
    ),
    # Forums have no escape in common, so a space of no width keeps a bracket from opening a tag.
    "bbcode": Format(
        lambda text: _BBCODE_TAG.sub("[\u200b", text),
        "[b][u]{title}[/u][/b]\n{subtitle}\n\n{parts}\n",
        {
            "talk": "[b]{who}:[/b] {text}",
            "action": "[i]{who} {text}[/i]",
            "npc": "[b]{who}[/b] (NPC): “{text}”",
            "scene": "[i](Scene)[/i] {text}",
            "note": "[i](Note by {who})[/i] {text}",
            "result": "[color=gray]{text}[/color]",
            "heading": "\n[b][u]{text}[/u][/b]",
        },
    ),
    "html": Format(
        html.escape,
        files(__package__).joinpath("templates", "story.html").read_text(encoding="utf-8"),
        {
            "talk": "<p><b>{who}:</b> {text}</p>",
            "action": "<p><i>{who} {text}</i></p>",
            "npc": '<p class="npc"><b>{who}:</b> “{text}”</p>',
            "scene": '<p class="scene">{text}</p>',
            "note": '<p class="note">Note by {who}: {text}</p>',
            "result": '<p class="result">{text}</p>',
            "heading": "<h2>{text}</h2>",
        },
    ),
}
