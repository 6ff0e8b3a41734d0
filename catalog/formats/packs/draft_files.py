"""Which mistakes a pack may have, and still be taken in as a draft."""

from pydantic import BaseModel

from catalog.formats.packs import schema as s
from catalog.formats.packs.mistakes import Mistake
from catalog.formats.packs.references import REFERENCES, at


def fits_a_draft(pack: s.Pack, mistake: Mistake) -> bool:
    """The editor can make every such mistake. Its tables cannot hold the others, so no export has them."""
    value, field = at(pack, mistake.path), mistake.path[-1]
    if isinstance(value, list) and value and isinstance(value[0], BaseModel):
        labels = [label for each in value if (label := getattr(each, "id", getattr(each, "name", "")))]
        return len(set(labels)) == len(labels)
    if isinstance(value, s.Limit):
        return value.per is None or value.per > 0
    if (part := REFERENCES.get(str(field), "categories")) == "categories":
        return True
    holder = pack if hasattr(pack, part) else at(pack, mistake.path[:2])
    known = {each.id for each in getattr(holder, part, ())}
    return known.issuperset(value if isinstance(value, list) else filter(None, [value]))
