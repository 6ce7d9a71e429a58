"""Searches whose keys are constants in the code."""

from .key import Key, Value
from .scope import Scope


def if_chain(key: Key[Value], values: list[Value]) -> str:
    scope = key.scope
    has_else = scope.chance(0.8)
    text, rest = "", list(values)
    while rest:
        count = scope.random.choice([1, 1, 1, 1, 2, 4])
        tests = [scope.disturb(key.test(value)) for value in rest[:count]]
        del rest[:count]
        if scope.is_odd():
            tests = [scope.condition()] if scope.chance(0.2) else tests
        text += f"if ({' || '.join(tests)}) {{ {scope.action()} }}\n"
        if scope.chance(scope.untidiness / 2):
            text += scope.effect() + "\n"
        elif has_else:
            text += "else "
    # What the chain has ruled out is asked again, perhaps in another way.
    for value in scope.random.choices(values, k=scope.random.choice([0, 0, 2])):
        text += f"if ({key.test_again(value)}) {{ {scope.action()} }} else "
    return text + f"{{ {scope.pick('', scope.action())} }}"


def expression(key: Key[Value], values: list[Value]) -> str:
    scope = key.scope
    tests = [scope.disturb(key.test(value)) for value in values]
    return scope.pick(
        "r = " + " ||\n".join(tests) + ";",
        "if (" + " &&\n".join(f"!{test}" for test in tests) + ") note(q);",
        "r = " + "".join(f"{test} ? {number} :\n"
                         for number, test in enumerate(tests)) + "q;",
        "".join(f"r += !!{test} << {number % 30};\n"
                for number, test in enumerate(tests)),
        "int hit;\nif (" + " ||\n".join(
            f"(q = {number}, hit = {test})"
            for number, test in enumerate(tests)) + ") r = hit;")


def switch(key: Key[Value], selector: str,
           cases: dict[int, list[Value]]) -> str:
    scope = key.scope
    text = "".join(f"case {case}: {{ {if_chain(key, values)} }} "
                   f"{'' if scope.is_odd() else 'break;'}\n"
                   for case, values in cases.items())
    if scope.chance(0.3):
        text += f"default: {if_chain(key, key.values[:2])}\n"
    return f"switch ({selector}) {{\n{text}}}"


def under_part_of_key(key: Key[Value]) -> str:
    return switch(key, *key.selector())


def choose_states(scope: Scope) -> tuple[str, list[int]]:
    """An integer and some values of it, which for strings look like lengths."""
    count = scope.random.randint(2, 4)
    if not scope.inputs.words or scope.chance(0.15):
        return "flags", scope.random.sample(range(8), count)
    length = len(scope.random.choice(scope.inputs.words))
    states = scope.random.sample(range(length, length + 5), count)
    scope.inputs.points += [(state,) for state in states]
    return scope.pick("a", "a", "(int)a", "(int)a", "n"), states


def under_states(key: Key[Value], values: list[Value]) -> str:
    """The same keys under several states."""
    scope = key.scope
    selector, states = choose_states(scope)
    cases = {state: scope.random.sample(values, scope.random.choice(
        [1, min(2, len(values)), len(values), len(values)]))
        for state in states}
    if scope.chance(0.5):
        return switch(key, selector, cases)
    return " else ".join(
        f"if ({selector} == {state}) {{\n{if_chain(key, group)}\n}}"
        for state, group in cases.items())


def tangle(key: Key[Value], values: list[Value]) -> str:
    """A tree that tests a few keys and states over and over, so that what one
    path knows is nearly true of the next."""
    scope = key.scope
    selector, states = choose_states(scope)
    values = values[:scope.random.randint(3, 6)]

    def grow(size: int) -> str:
        if not size:
            return scope.action()
        if scope.chance(0.25):
            test = (f"{selector} {scope.pick('==', '==', '==', '>')} "
                    f"{scope.random.choice(states)}")
            inner = size // 2
        else:
            compare = key.test_again if scope.chance(0.4) else key.test
            test = scope.disturb(compare(scope.random.choice(values)))
            inner = min(size - 1, scope.random.choice([0, 0, 0, 0, 1, 2]))
        return (f"if ({test}) {{ {grow(inner)} }}\n"
                f"else {{ {grow(size - 1 - inner)} }}")

    return grow(scope.random.randint(8, 16))
