"""Compiles a pack into the engine's primitives."""

from catalog.formats.packs.compile.game import compile_pack

__all__ = ["compile_pack"]
