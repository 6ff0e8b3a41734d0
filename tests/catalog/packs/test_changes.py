from decimal import Decimal

from catalog.formats.packs import schema as s
from catalog.formats.packs.changes import find_changes
from catalog.formats.packs.references import at, walk
from tests.catalog.packs.orchard import orchard


def with_everything():
    pack = orchard()
    option = s.Option(id="long", name="Long", weapon_changes=[s.WeaponChange(weapon="sling")])
    pack.option_sets.append(s.OptionSet(id="kit", name="Kit", options=[option]))
    pack.units[0].option_sets.append(s.SharedOptions(option_set="kit"))
    pack.alliances.append(s.Alliance(faction="gnomes", allies=["moles"]))
    return pack


def another(value):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | Decimal):
        return value + 1
    return value[:-1] if isinstance(value, list | str) else {} if value else value


def test_a_change_to_any_field_of_a_pack_is_told():
    old, new, tried = with_everything(), with_everything(), set()
    for path, item in [((), new), *walk(new)]:
        for field, value in at(old, path):
            if (
                (type(item), field) not in tried
                and field not in ("scope", "measure")
                and another(value) != value
            ):
                tried.add((type(item), field))
                kept = getattr(item, field)
                setattr(item, field, another(kept))
                assert find_changes(old, new), (path, field)
                setattr(item, field, kept)
    assert {kind for kind, _ in tried} >= {s.Alliance, s.WeaponChange, s.SharedOptions, s.Limit, s.Pack}


def test_a_long_text_is_quoted_where_it_changed():
    old, new = orchard(), orchard()
    old.rules[1].text = "a " * 60 + "on a 4+ " + "b " * 60
    new.rules[1].text = old.rules[1].text.replace("4+", "5+")
    (change,) = find_changes(old, new)
    assert change.subject == "Damp (general rule)"
    assert change.details == ("text: … a a on a 4+ b b b b … → … a a on a 5+ b b b b …",)
