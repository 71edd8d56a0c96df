"""Sending vaults, and one that holds what real ones do."""

from tests.support.archives import zipped
from tests.support.images import picture_file, send_file

ALDO = """\
---
aliases: [The Toll Keeper, Al]
created: <% tp.file.creation_date("YYYY") %>: {{date}}
mood: sour  # mostly
---
![[aldo.jpg|200]]
Keeps the bridge at [[Places/Mire|the Mire]], and drinks with [[Zoë#Habits]]. %%He is the thief.%%

> [!warning] Owed
> Forty coins.

```dataview
LIST FROM #debt
```
"""
VAULT = {
    "People/Aldo.md": ALDO,
    "People/Zoë.md": "## Habits\nÉclairs, crème brûlée and a naïve café façade.\n",
    "Places/Mire.md": "---\nbanner: [[mire.png]]\n---\nWet. ![far](https://example.org/far.png)\n",
    "Factions/Mire.md": "The other one, run by [[Al]].",
    "Empty.md": "",
    "Art/aldo.jpg": picture_file("green", kind="JPEG"),
    "Art/mire.png": picture_file("blue"),
    "Art/crest.svg": "<svg/>",
    "Rules.pdf": "%PDF-1.7",
    ".obsidian/plugins/dataview/main.js": "alert(1)",
}


def send_vault(person, vault, how=""):
    data = zipped(vault) if isinstance(vault, dict) else vault
    return send_file(person, f"campaigns/{person.member.campaign_id}/pages/import/{how}", data)


def import_vault(person, vault, how=""):
    reply = send_vault(person, vault, how)
    assert reply.status_code == (200 if how.startswith("preview") else 201), reply.content
    return reply.json()
