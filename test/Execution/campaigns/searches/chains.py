"""Searches whose keys are constants in the code."""

from .key import Key, Value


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


def under_states(key: Key[Value], values: list[Value]) -> str:
    """The same keys under several states, which look like lengths."""
    scope = key.scope
    random = scope.random
    cases = {state: random.sample(values, random.choice(
        [1, min(2, len(values)), len(values)]))
        for state in random.sample(range(2, 10), random.randint(2, 4))}
    selector = "flags"
    if scope.inputs.words:
        selector = scope.pick("a", "a", "(int)a", "(int)a", "flags", "n")
        scope.inputs.points += [(state,) for state in cases]
    if scope.chance(0.5):
        return switch(key, selector, cases)
    return " else ".join(
        f"if ({selector} == {state}) {{\n{if_chain(key, group)}\n}}"
        for state, group in cases.items())
