"""The eight traits, the skills that add to them, Target Numbers and the background questions."""

RULES = "stray-bullet"

TRAITS = {
    "strength": "Adds to your damage hand to hand, and pins a foe.",
    "dexterity": "Initiative, dodging and close shooting. An initiative of 12 is a second action.",
    "stamina": "Comes off all the damage that you take.",
    "perception": "Spots clues, and aims a rifle.",
    "intellect": "Makes sense of machines, files and wounds.",
    "persona": "Gets answers, and talks a gun down.",
    "appearance": "Gets you believed.",
    "willpower": "Each whole die is a second try an episode, drawn from your background.",
}

# The trait that a skill usually goes with, then the one for going about it slowly, and how.
SKILLS = {
    "academics": ("intellect", "willpower", "read up on it"),
    "arts": ("perception", "intellect", "think it through"),
    "athletics": ("strength", "stamina", "keep at it"),
    "awareness": ("perception", "willpower", "wait and watch"),
    "brawl": ("dexterity", "strength", "lean on it"),
    "bureaucracy": ("intellect", "persona", "find a human being"),
    "command": ("persona", "willpower", "refuse to budge"),
    "computers": ("intellect", "willpower", "try every setting"),
    "dodge": ("dexterity", "perception", "pick your moment"),
    "drive": ("dexterity", "perception", "take it slowly"),
    "endurance": ("stamina", "willpower", "grit your teeth"),
    "engineering": ("intellect", "dexterity", "take it apart"),
    "etiquette": ("persona", "appearance", "look the part"),
    "interrogation": ("persona", "perception", "watch the face"),
    "intimidation": ("persona", "strength", "loom"),
    "intrusion": ("dexterity", "intellect", "study it first"),
    "investigation": ("perception", "intellect", "reason it out"),
    "language": ("intellect", "persona", "use your hands"),
    "law-enforcement": ("intellect", "persona", "call in a favor"),
    "legerdemain": ("dexterity", "perception", "wait for a distraction"),
    "martial-arts": ("dexterity", "willpower", "center yourself"),
    "medicine": ("intellect", "dexterity", "go by feel"),
    "melee": ("dexterity", "strength", "put your back into it"),
    "perform": ("persona", "appearance", "dress for it"),
    "pilot": ("dexterity", "intellect", "go by the checklist"),
    "pistol": ("dexterity", "perception", "take careful aim"),
    "rifle": ("perception", "dexterity", "go by feel"),
    "savvy": ("perception", "intellect", "work out the angles"),
    "science": ("intellect", "perception", "run a test"),
    "stealth": ("dexterity", "perception", "wait for a gap"),
    "streetwise": ("persona", "perception", "hang around and listen"),
    "subterfuge": ("appearance", "intellect", "build a story"),
    "survival": ("stamina", "intellect", "make a plan"),
}
NEWER_SKILLS = (
    "academics", "arts", "drive", "endurance", "etiquette", "intimidation", "language",
    "law-enforcement", "legerdemain", "martial-arts", "melee", "perform", "pilot", "savvy",
    "science", "stealth", "streetwise", "survival",
)  # fmt: skip
NAMES = {name: name.replace("-", " ").title() for name in (*SKILLS, *TRAITS)}
# Each field of these is a skill of its own.
BY_FIELD = ("academics", "language", "perform", "science")
PHYSICAL = ("strength", "dexterity", "stamina")

# One grade of difficulty, in points on the dice.
GRADE = 3
AVERAGE, HARD = 8, 11

QUESTIONS = {
    "age": "How old are you?",
    "birthplace": "Where were you born?",
    "parents": "What work did your parents do?",
    "faith": "What did they believe?",
    "family": "How did you get along with them?",
    "hometown": "Where did you grow up?",
    "times": "What was in the news back then?",
    "pastimes": "What did you do all day as a child?",
    "happiness": "Were you happy?",
    "calling": "How did you choose this life?",
    "adjectives": "Which words sum you up?",
    "likeness": "What animal or object are you like?",
    "goals": "What are you after?",
    "limits": "How far would you go for it?",
    "fear": "What are you most afraid of?",
    "love": "What is dearest to you?",
    "rivalry": "How much do you need to win?",
    "qualities": "What is the best of you, and the worst?",
    "manner": "How are you with strangers?",
    "impression": "What do they make of you?",
}
