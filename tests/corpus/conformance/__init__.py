"""Runs BattleScribe's conformance cases through the product's importer, edits, engine and roster writer."""
