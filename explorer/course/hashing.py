"""Hashes that identify course content in the database, and so must not change between releases."""

import ast
import copy
import hashlib
import re
from collections.abc import Mapping

from explorer.course.formulas import Formula

_DIGEST_LENGTH = 24
_PROSE = re.compile(r"[a-z]{2} [A-Za-z$]")


def digest(*facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:_DIGEST_LENGTH]


class FormulaHasher(ast.NodeTransformer):
    """Hashes formulas by what they compute. Layout, names and the words of quoted phrases do not count."""

    def __init__(self, maps: Mapping[str, str], variables: Mapping[str, Formula], draws: set[str]) -> None:
        """`draws` names the random functions. Two variables with the same random formula are distinct."""
        self._hashes = {name: digest(text.split()) for name, text in maps.items()}
        self._phrase_hashes: dict[str, str] = {}
        self._local_names: list[str] = []
        self._new_phrases: list[str] = []
        random_count = 0
        for name, formula in variables.items():
            is_random = bool(formula.names & draws)
            random_count += is_random
            definition = self.hash_rules(formula)
            self._hashes[name] = digest(definition, random_count) if is_random else definition
            for index, phrase in enumerate(self._new_phrases):
                self._phrase_hashes[phrase] = digest(self._hashes[name], index)

    def hash_rules(self, rules: object) -> str:
        """`rules` is a formula, a plain value, or lists and tuples of those."""
        if isinstance(rules, list | tuple):
            return digest(*map(self.hash_rules, rules))
        if not isinstance(rules, Formula):
            return digest(float(rules) if isinstance(rules, int) else rules)
        names = (node for node in ast.walk(rules.tree) if isinstance(node, ast.Name))
        self._local_names = [node.id for node in names if isinstance(node.ctx, ast.Store)]
        self._new_phrases = []
        try:
            return digest(ast.unparse(self.visit(copy.deepcopy(rules.tree))))
        except RecursionError:
            return digest(rules.text)

    def visit_Name(self, node: ast.Name) -> ast.Name:
        """A comprehension's variable counts by its index, and the exercise's by its definition."""
        index = self._local_names.index(node.id) if node.id in self._local_names else None
        return ast.Name(f"{index} {self._hashes.get(node.id, node.id if index is None else '')}")

    def visit_Constant(self, node: ast.Constant) -> ast.Constant:
        """A phrase counts by where it first appears, so that comparing with another one is a change."""
        if not (isinstance(phrase := node.value, str) and _PROSE.search(phrase)):
            return node
        if phrase in self._phrase_hashes:
            return ast.Constant(self._phrase_hashes[phrase])
        if phrase not in self._new_phrases:
            self._new_phrases.append(phrase)
        return ast.Constant(f"phrase {self._new_phrases.index(phrase)}")
