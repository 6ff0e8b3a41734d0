"""Club nights and tournaments: one set of rules, and everyone's list judged by it."""
