"""The engine. It knows no game, no file format and no Django."""
