"""Reading a feature's rules from text: all of them, or a refusal that names the word at fault."""

from functools import lru_cache

from rules.core import limits
from rules.core.refusal import Refused
from rules.fifth.notation import examples, rule, sense, together, tokens
from rules.fifth.notation.amounts import Sum
from rules.fifth.notation.rule import Rule
from rules.fifth.notation.sense import Bearer
from rules.fifth.notation.tokens import Token
from rules.fifth.notation.words import Vocabulary

_LONGEST_SHOWN = 200


def understood(typed: str, vocabulary: Vocabulary, bearer: Bearer = "feature") -> str:
    """The rules that were typed, as they are printed and stored."""
    too_long = Refused(f"A feature's rules are at most {limits.RULES_LENGTH} characters long. Shorten them.")
    rules = read(typed, vocabulary, bearer)
    if fault := together.fault_among(rules):
        raise Refused(fault)
    text = rule.printed(rules)
    # Printing spells out a few words that can be left out, and what it prints must be accepted in turn.
    if len(text) > limits.PRINTED_RULES_LENGTH or (len(typed) > limits.RULES_LENGTH and text != typed):
        raise too_long
    return text


@lru_cache(maxsize=1024)
def read(text: str, vocabulary: Vocabulary, bearer: Bearer = "feature") -> tuple[Rule, ...]:
    if len(text) > limits.PRINTED_RULES_LENGTH:
        raise Refused(f"A feature's rules are at most {limits.RULES_LENGTH} characters long. Shorten them.")
    each = _split_rules(tokens.split(text))
    if not each:
        raise Refused(f"There is no rule there. Write one such as: {examples.EXAMPLES[0]}")
    if len(each) > limits.RULES:
        raise Refused(f"A feature has at most {limits.RULES} rules, and that is {len(each)}. Make two features of it.")
    return tuple(_read_one(text, one, vocabulary, bearer) for one in each)


@lru_cache(maxsize=64)
def read_amount(text: str, vocabulary: Vocabulary) -> Sum:
    """An amount in a bundled table, such as a feature's number of uses."""
    from rules.fifth.notation import parsing

    return parsing.parse_amount(text, vocabulary)


def get_ready() -> None:
    """Build the parser, which takes too long to do while anyone waits."""
    from rules.fifth.notation import grammar

    grammar.grammar()


def _split_rules(every_token: list[Token]) -> list[list[Token]]:
    rules: list[list[Token]] = [[]]
    for token in every_token:
        if token.stem == ";":
            rules.append([])
        else:
            rules[-1].append(token)
    without_full_stops = [one[:-1] if one and one[-1].stem == "." else one for one in rules]
    return [one for one in without_full_stops if one]


def _read_one(text: str, words: list[Token], vocabulary: Vocabulary, bearer: Bearer) -> Rule:
    # A host with no 5E game pays no memory for the parser.
    from rules.fifth.notation import parsing

    try:
        one = parsing.parse(text, words, vocabulary)
    except parsing.Unreadable as unreadable:
        fault = str(unreadable)
    else:
        fault = sense.fault_in(one, bearer)
        if not fault:
            return one
    typed = " ".join(text[words[0].start : words[-1].end].split())
    shown = typed if len(typed) <= _LONGEST_SHOWN else f"{typed[:_LONGEST_SHOWN]}…"
    similar = "".join(f"\n• {example}" for example in examples.nearest_to(typed))
    raise Refused(f"In “{shown}”: {fault}\nThe nearest rules that would work:{similar}")
