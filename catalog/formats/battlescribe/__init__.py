"""BattleScribe's data and rosters, to and from ours."""
