"""What MYTH's rulebook says about the cards that it names, as cells of a sheet.

Each text is the rulebook's ability in a wording that the hall reads. A leader needs none: with a
blank text it has the ability of its pantheon's leader.
"""

NAMED_CARDS = {
    "Zeus": {"pantheon": "Greek", "type": "leader"},
    "Odin": {"pantheon": "Norse", "type": "leader"},
    "Ra": {"pantheon": "Egyptian", "type": "leader"},
    "Yahweh": {"pantheon": "Biblical", "type": "leader"},
    "Apollo": {"type": "attack", "text": "If Artemis is in play, Apollo gets +1."},
    "Artemis": {"type": "attack", "text": "If Apollo is in play, Artemis gets +1."},
    "Leonidas": {"text": "Each Spartan Infantry on your team becomes a hybrid."},
    "Spartan Infantry": {"type": "attack", "character_class": "human", "score": "1"},
    "Prometheus": {"text": "Each human in play gets +3."},
}
