from catalog.games.rulebooks import RulebookCache


def test_the_cache_drops_the_least_recently_used_past_its_count():
    cache = RulebookCache(most=2)
    cache.put("a", "A", 1)
    cache.put("b", "B", 1)
    cache.get("a")

    cache.put("c", "C", 1)

    assert [cache.get(key) for key in "abc"] == ["A", None, "C"]


def test_the_cache_drops_old_rulebooks_past_its_size_and_always_keeps_the_newest():
    cache = RulebookCache(most_bytes=10)
    cache.put("a", "A", 6)

    cache.put("b", "B", 60)

    assert [cache.get(key) for key in "ab"] == [None, "B"]
