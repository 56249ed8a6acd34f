"""Every mutant that mutmut's operators make of a source file."""

from dataclasses import dataclass

import libcst as cst
from libcst.metadata import MetadataWrapper, ParentNodeProvider, PositionProvider
from mutmut.mutation.mutators import mutation_operators

NOT_CODE = (cst.Annotation, cst.Import, cst.ImportFrom)


@dataclass(frozen=True)
class Mutant:
    module: str
    scope: str  # the enclosing function, or nothing
    lines: range  # of its statement; empty if that runs on import
    change: str
    source: str
    in_message: bool  # it changes only what an error is given, and not which error is raised
    cached: bool

    @property
    def name(self):
        return f"{self.module} {self.scope}: {self.change}"


def name_of(path):
    """A module's name within the reference, such as core.keys."""
    return f"{path.parent.name}.{path.stem}"


def mutants_of(path):
    original = path.read_text(encoding="utf-8")
    wrapper = MetadataWrapper(cst.parse_module(original))
    module, spans = wrapper.module, wrapper.resolve(PositionProvider)
    parents = wrapper.resolve(ParentNodeProvider)
    for node in sorted(
        parents, key=lambda node: (spans[node].start.line, spans[node].start.column)
    ):
        chain = [node]
        while chain[-1] in parents:
            chain.append(parents[chain[-1]])
        if any(isinstance(outer, NOT_CODE) or is_type_alias(outer) for outer in chain):
            continue
        for node_type, _, operator in mutation_operators:
            for mutated in operator(node) if isinstance(node, node_type) else ():
                source = replaced(module, original, spans[node], node, mutated)
                yield describe(name_of(path), chain, spans, original, source)


def is_type_alias(node):
    """Among the names that are assigned to, only those of types are in CamelCase."""
    target = node.targets[0].target if isinstance(node, cst.Assign) else None
    return isinstance(target, cst.Name) and target.value[0].isupper() and not target.value.isupper()


def is_cache(decorator):
    return "cache" in cst.Module([]).code_for_node(decorator)


def replaced(module, original, span, node, mutated):
    if isinstance(node, cst.BaseCompoundStatement):
        return module.deep_replace(node, mutated).code
    lines = original.splitlines(keepends=True)
    before = "".join(lines[: span.start.line - 1]) + lines[span.start.line - 1][: span.start.column]
    after = lines[span.end.line - 1][span.end.column :] + "".join(lines[span.end.line :])
    return before + module.code_for_node(mutated) + after


def describe(module, chain, spans, original, source):
    functions = [outer for outer in chain if isinstance(outer, cst.FunctionDef)]
    in_body = any(function.body in chain for function in functions)
    span = spans[next(n for n in chain if isinstance(n, cst.BaseStatement | cst.MatchCase))]
    raised = next((outer.exc for outer in chain if isinstance(outer, cst.Raise)), None)
    return Mutant(
        module=module,
        scope=functions[-1].name.value if functions else "(module)",
        lines=range(span.start.line, span.end.line + 1) if in_body else range(0),
        change=difference(original, source),
        source=source,
        in_message=isinstance(raised, cst.Call),
        cached=any(is_cache(each) for function in functions for each in function.decorators),
    )


def difference(old, new):
    """The lines that differ, as `old -> new`."""
    old, new = old.splitlines(), new.splitlines()
    for end in (0, -1):
        while old and new and old[end] == new[end]:
            del old[end], new[end]
    return " -> ".join(" ".join(" ".join(lines).split()) or "nothing" for lines in (old, new))
