"""Battlegrounds' card types, phases, keywords and resources."""

from typing import Final, Literal, TypeAlias

AVATAR, ENTITY, FORTIFICATION = "avatar", "entity", "fortification"
ARMAMENT, ITEM, EFFECT = "armament", "item", "effect"
#: The types that take damage.
BODIES = (ENTITY, FORTIFICATION, AVATAR)

Phase: TypeAlias = Literal["upkeep", "deployment", "battle", "resolution"]
UPKEEP: Final = "upkeep"
DEPLOYMENT: Final = "deployment"
BATTLE: Final = "battle"
RESOLUTION: Final = "resolution"
PHASES: tuple[Phase, ...] = (UPKEEP, DEPLOYMENT, BATTLE, RESOLUTION)

AIRBORNE: Final = "airborne"
STEALTH: Final = "stealth"

GOLD: Final = "gold"
HONOR: Final = "honor"
STAMINA: Final = "stamina"
MAGIC_KINDS = ("lightning", "fire", "chaos", "nature")
#: In a cost, magic that any kind pays. In a cache, magic that counts as any kind.
ANY_MAGIC: Final = "magic"
MAGIC = (*MAGIC_KINDS, ANY_MAGIC)
RESOURCES = (GOLD, HONOR, STAMINA, *MAGIC)
