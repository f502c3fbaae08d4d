"""The game's word lists."""

CARD_TYPES = ("Artifact", "Battle", "Creature", "Enchantment", "Instant", "Kindred", "Land", "Planeswalker", "Sorcery")
SUPERTYPES = ("Basic", "Legendary", "Snow")
COLOR_WORDS = {"white": "W", "blue": "U", "black": "B", "red": "R", "green": "G"}
NUMBER_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
)

CREATURE_TYPES = """
Advisor Aetherborn Alien Ally Angel Antelope Ape Archer Archon Armadillo Army Artificer Assassin Assembly-Worker
Astartes Atog Aurochs Avatar Azra Badger Barbarian Bard Basilisk Bat Bear Beast Beaver Beeble Beholder Berserker Bird
Bison Boar Bringer Brushwagg Camel Capybara Caribou Carrier Cat Centaur Cephalid Chimera Citizen Cleric Clown
Cockatrice Construct Coward Coyote Crab Crocodile Cyberman Cyclops Dalek Dauthi Demigod Demon Deserter Detective Devil
Dinosaur Djinn Doctor Dog Dragon Drake Dreadnought Drone Druid Dryad Dwarf Efreet Egg Elder Eldrazi Elemental Elephant
Elf Elk Eye Faerie Ferret Fish Flagbearer Fox Fractal Frog Fungus Gargoyle Germ Giant Glimmer Gnoll Gnome Goat Goblin
God Golem Gorgon Graveborn Gremlin Griffin Hag Halfling Hamster Harpy Hellion Hero Hippo Hippogriff Homarid Homunculus
Horror Horse Hound Human Hydra Hyena Illusion Imp Incarnation Inkling Inquisitor Insect Jackal Jellyfish Juggernaut
Kavu Kirin Kithkin Knight Kobold Kor Kraken Lamia Lammasu Leech Lemur Leviathan Lhurgoyf Licid Lizard Manticore
Masticore Mercenary Merfolk Metathran Minion Minotaur Mite Mole Monger Mongoose Monk Monkey Moogle Moonfolk Mount Mouse
Mutant Myr Mystic Naga Nautilus Necron Nephilim Nightmare Nightstalker Ninja Noble Noggle Nomad Nymph Octopus Ogre Ooze
Orc Orgg Otter Ouphe Ox Oyster Pangolin Peasant Pegasus Pentavite Performer Pest Phoenix Phyrexian Pilot Pincher Pirate
Plant Porcupine Possum Praetor Processor Rabbit Raccoon Ranger Rat Rebel Reflection Rhino Rigger Robot Rogue Sable
Salamander Samurai Sand Saproling Satyr Scarecrow Scientist Scion Scorpion Scout Sculpture Seal Serf Serpent Servo
Shade Shaman Shapeshifter Shark Sheep Siren Skeleton Slith Sliver Sloth Slug Snail Snake Soldier Soltari Spawn Specter
Spellshaper Sphinx Spider Spike Spirit Sponge Squid Squirrel Starfish Surrakar Survivor Symbiote Synth Tentacle
Thalakos Thopter Thrull Tiefling Toy Treefolk Trilobite Troll Turtle Tyranid Unicorn Vampire Varmint Vedalken Viashino
Villain Volver Wall Warlock Warrior Weasel Weird Werewolf Whale Wizard Wolf Wolverine Worm Wraith Wurm Yeti Zombie
Zubera
Custodes Drix Echidna Hedgehog Kangaroo Lobster Phelddagrif Platypus Primarch Skunk Wombat Blinkmoth
"""
LAND_TYPES = "Cave Desert Forest Gate Island Lair Locus Mountain Plains Planet Sphere Swamp Town"
OTHER_SUBTYPES = """
Adventure Arcane Aura Blood Cartouche Clue Curse Equipment Food Fortification Lesson Map Incubator Powerstone
Role Room Rune Saga Shrine Spacecraft Trap Treasure Vehicle
Ajani Ashiok Basri Bolas Chandra Domri Dovin Elspeth Garruk Gideon Huatli Jace Karn Liliana Nissa Oko Ral Rowan Sarkhan
Sorin Teferi Tezzeret Ugin Vivien Vraska Yanggu Yanling Angrath Arlinn Kaya Kiora Nahiri Narset Saheeli Tamiyo
Tibalt Tyvar
Background Bobblehead Case Class Omen
"""
SUBTYPES = frozenset((CREATURE_TYPES + LAND_TYPES + OTHER_SUBTYPES).split())

_IRREGULAR_PLURALS = {
    "Cyclops": "Cyclopes",
    "Fungus": "Fungi",
    "Hero": "Heroes",
    "Homunculus": "Homunculi",
    "Mouse": "Mice",
    "Ox": "Oxen",
    "Pegasus": "Pegasi",
}
_UNCHANGING = "Astartes Aurochs Eldrazi Equipment Fish Kavu Kithkin Kor Myr Naga Plains Samurai Spacecraft Spawn Zubera"


def plural_of(name: str) -> str:
    if name in _IRREGULAR_PLURALS:
        return _IRREGULAR_PLURALS[name]
    if name in _UNCHANGING.split() or name.endswith("folk"):
        return name
    if name.endswith(("lf", "rf")):
        return name[:-1] + "ves"
    if name.endswith("y") and name[-2:-1] not in "aeiou":
        return name[:-1] + "ies"
    return name + ("es" if name.endswith(("s", "x", "ch", "sh")) else "s")


MARKER_COUNTERS = """
age blood bounty brick charge corpse depletion divinity doom fade fate feather flood fuse growth hatchling ice ki level
lore loyalty oil page plague quest slime soul spore storage study time verse
aim awakening blaze bloodstain brain coin collection croak crystal deathtouch delay discovery duty egg ember finality
fire flying gold hatching hexproof hit hourglass impostor indestructible infection invitation javelin judgment lifelink
luck mannequin menace mine mire night omen point prey reach ritual scream scroll shell shield silver slumber stun task
trample trap velocity vigilance void vow
"""
"""The counters that a description may ask about. Putting and removing counters accept any name."""

ABILITY_WORDS = (
    "adamant|addendum|alliance|battalion|bloodrush|celebration|channel|chroma|cohort|constellation|converge|corrupted|"
    "coven|delirium|descend 4|descend 8|domain|eerie|enrage|fateful hour|fathomless descent|ferocious|flurry|"
    "formidable|grandeur|hellbent|heroic|imprint|inspired|landfall|magecraft|metalcraft|morbid|pack tactics|raid|rally|"
    "renew|revolt|spell mastery|survival|threshold|undergrowth|valiant|void|"
    "kinship|lieutenant|paradox|parley|radiance|sweep"
)
"""Labels with no meaning in the rules."""

PLAIN_KEYWORDS = (
    "changeling|deathtouch|defender|double strike|fear|first strike|flash|flying|haste|hexproof|horsemanship|"
    "indestructible|infect|intimidate|lifelink|menace|reach|shadow|shroud|skulk|trample|vigilance|wither"
)
"""Keywords without a parameter that a permanent can gain, lose or be picked out by."""
