"""The 20 + 20 point creator, and heroes and foes rolled at random."""

from collections.abc import Mapping
from itertools import count
from typing import Any

from solo.dice.roller import Roller
from solo.engine.api import Form
from solo.rulebooks.forms import HAD, Questions, file_lines, not_allowed
from solo.rulebooks.stray_bullet.codes import code_of
from solo.rulebooks.stray_bullet.gear import ARMOR, GUNS
from solo.rulebooks.stray_bullet.own_skills import OwnSkill, refusal
from solo.rulebooks.stray_bullet.sheet import (
    FIELDS,
    HIGHEST_NEW,
    POINTS,
    UNLIKE,
    Sheet,
    about_gun,
    breaches,
    likeness,
    skill_points,
    trait_points,
)
from solo.rulebooks.stray_bullet.traits import NAMES, QUESTIONS, SKILLS, TRAITS
from solo.script.fields import spoken
from solo.text import counted, slug

_BACKGROUND = "Optional. Each answer is something to draw on for a second try."
_IN_COMBAT = {
    "martial-arts": " In combat it does the work of both Dodge and Brawl.",
    "melee": " Lets you swing something heavy in a fight.",
    **dict.fromkeys(("intimidation", "subterfuge"), " Talks a foe down, as Command does."),
}


def form(values: Mapping[str, str], seed: int) -> Form:
    ask = Questions(values)

    def choose(key: str, group: str, picks: Mapping[str, str], usual: str, about: str) -> str:
        return ask.pick(key, NAMES.get(key, key.capitalize()), group, picks, about, usual)

    def level(name: str, group: str, lowest: int, usual: int, about: str) -> int:
        return int(choose(name, group, _codes(lowest, ask.had(name)), str(usual), about))

    about = "With a badge, headquarters phones in what you miss, and warrants take half as long."
    badge = choose("badge", "Hero", {"yes": "yes", "no": "no"}, "yes", about)
    bought = {name: level(name, "Traits", 1, 3, about) for name, about in TRAITS.items()}
    for name, (usual, slow, _) in SKILLS.items():
        about = f"Adds to {usual.capitalize()} or, given time, to {slow.capitalize()}."
        about += _IN_COMBAT.get(name, "")
        bought[name] = level(name, "Skills", 0, 0, about)
    own, steps, problems = _own_skills(ask)
    bought |= steps
    guns = {name: f"{name} ({counted(gun.cost, 'point')})" for name, gun in GUNS.items()}
    held = ask.answer("gun", guns, "Beretta")
    gun = choose("gun", "Gear", guns, held, f"{about_gun(held)}. Uses {GUNS[held].skill}.")
    vests = {name: f"{name} ({counted(price, 'point')})" for price, name in enumerate(ARMOR)}
    about = "Adds to Stamina against bullets. Class IV makes all movement a grade harder."
    armor = choose("armor", "Gear", vests, "none", about)
    past = {
        key: ask.text(key, key.capitalize(), "Background", f"{question} {_BACKGROUND}")
        for key, question in QUESTIONS.items()
    }
    sheet = Sheet("", bought, gun, armor, badge == "yes", past, own=own)
    budget = (
        f"Traits {trait_points(bought)} of {POINTS}, skills and gear {skill_points(sheet)} of "
        f"{POINTS}; you may pool them"
    )
    lines = {"badge": badge, "gun": gun, "armor": armor}
    lines |= {spoken(n): str(code_of(bought[n])) for n in (*TRAITS, *SKILLS) if bought[n]}
    for name, skill in own.items():
        code = str(code_of(bought[name])) if bought[name] else "0"
        lines[skill.name] = f"{code}, {likeness(skill.like)}" if skill.like else code
    lines |= past
    return ask.form(budget, problems + not_allowed(breaches(sheet)), file_lines(lines.items()))


def form_values(sheet: Sheet) -> dict[str, str]:
    levels = {name: str(sheet.bought[name]) for name in (*TRAITS, *SKILLS)}
    values = {"badge": "yes" if sheet.badge else "no", "gun": sheet.gun, "armor": sheet.armor}
    for number, (name, skill) in enumerate(sheet.own.items(), 1):
        key = f"own-{number}"
        levels[f"{key}-level"] = str(sheet.bought[name])
        values |= {key: skill.name, f"{key}-like": skill.like}
        values[f"{HAD}{key}-like"] = skill.like or UNLIKE
    return values | sheet.background | levels | {HAD + key: n for key, n in levels.items()}


def _codes(lowest: int, had: str) -> dict[str, str]:
    steps = sorted({*range(lowest, HIGHEST_NEW + 1), int(had or lowest)})
    return {str(n): str(code_of(n)) if n else "none" for n in steps}


def _own_skills(ask: Questions) -> tuple[dict[str, OwnSkill], dict[str, int], list[str]]:
    """The made-up skills, their steps and any problems. There is always one more blank row."""
    own, steps, problems, group = dict[str, OwnSkill](), {}, [], "Skills of your own"
    likes = {name: likeness(name) for name in NAMES}
    for number in count(1):
        key, about = f"own-{number}", "Make one up, such as Juggling, or name a field: Spanish."
        if name := ask.text(key, f"Own skill {number}", group, about):
            codes = _codes(1, ask.had(f"{key}-level"))
            level = ask.pick(f"{key}-level", "Its level", group, codes, "A point a step.")
            about = "It is another way to make a roll of this skill, or of this trait alone."
            unlike = {"": UNLIKE} if ask.had(f"{key}-like") == UNLIKE else {}
            like = ask.pick(f"{key}-like", "It goes", group, unlike | likes, about, "savvy")
            if problem := refusal(name, (*FIELDS, *own)):
                problems.append(problem)
            else:
                own[slug(name)], steps[slug(name)] = OwnSkill(name, like), int(level)
        elif not ask.has(f"own-{number + 1}"):
            break
    return own, steps, problems


def random_hero(dice: Roller) -> dict[str, str]:
    gun = dice.pick([name for name, gun in GUNS.items() if gun.cost <= 2])
    price = dice.die(4) - 1
    steps = dict.fromkeys(TRAITS, 1) | dict.fromkeys(SKILLS, 0)
    learned = ["pistol", "dodge", "investigation", *dice.shuffled(list(SKILLS))[:5]]
    for names, points in ((list(TRAITS), POINTS), (learned, POINTS - price - GUNS[gun].cost)):
        for _ in range(points):
            steps[dice.pick([name for name in names if steps[name] < HIGHEST_NEW])] += 1
    values = {"gun": gun, "armor": list(ARMOR)[price], "age": str(23 + dice.die(36))}
    return values | {name: str(count) for name, count in steps.items()}


def random_foe(dice: Roller) -> dict[str, Any]:
    traits = ("strength", "dexterity", "stamina", "willpower")
    foe: dict[str, Any] = {trait: str(code_of(1 + dice.die(3))) for trait in traits}
    gun = dice.pick(("Beretta", "Beretta", "Mk23", "Uzi"))
    return foe | {"gun": gun, "armor": dice.pick(("none", "none", "leather"))}
